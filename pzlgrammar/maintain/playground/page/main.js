// Connects the controls to the work, and shows each answer.

import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Tree } from "./tree.js";
import { Work, ask } from "./work.js";

const NOTHING = { nodes: [], titles: [], targets: [], pages: 0, picture: "", summary: "", output: "", caveat: "" };
const UNSAVED = { severity: "warning", text: "warning: this browser does not keep the work, so a reload would lose it" };
const LARGEST_FILE = 1 << 20;

const work = new Work(await (await fetch("start")).json());
const { state } = work;
const text = new Editor(byId("text"));
const grammar = new Editor(byId("grammar"), { isGrammar: true });
const tree = new Tree(byId("tree"), { onPoint: point, onChoose: ({ span }) => span && text.goTo(span) });
let answer = NOTHING;
let isAsking = false;
let isOutdated = false;
// The grammar of the node that was last pointed at, and the last review with what it was of.
let pointedFile = null;
let reviewed = null;

// The chosen grammar, or else the one that detection came to.
const readingFile = () => (work.choice.source ? state.choice : work.choice.format ? null : answer.grammar);
const shownFile = () => pointedFile ?? readingFile();

// One request is under way at a time, and only the answer to the latest state is shown.
async function update() {
  const isSaved = work.sync();
  pointedFile = null;
  showWork();
  byId("copy").disabled = isOutdated = true;
  if (isAsking) return;
  document.body.ariaBusy = isAsking = true;
  const stopClock = showSeconds(byId("busy"), "Reading");
  const shownIndex = answer.index;
  let latest;
  while (isOutdated) {
    isOutdated = false;
    latest = await ask("read", work.request());
  }
  answer = latest.failure ? { ...NOTHING, messages: [failure(latest.failure)] } : latest;
  stopClock();
  showWork();
  showAnswer(isSaved ? answer.messages : [...answer.messages, UNSAVED]);
  if (answer.place && answer.index !== shownIndex) {
    text.point(answer.place);
    text.reveal();
  }
  document.body.ariaBusy = isAsking = false;
}

// Counts the seconds of slow work, so that it does not look like a hang. Gives the function that stops it.
function showSeconds(place, words) {
  let seconds = 0;
  const clock = setInterval(() => place.replaceChildren(element("progress"), ` ${words}: ${++seconds} s`), 1000);
  return () => {
    clearInterval(clock);
    place.replaceChildren();
  };
}

function failure(words) {
  return { severity: "error", text: words };
}

function showWork() {
  const file = shownFile();
  const edited = work.choice.is_notation ? [] : work.editedBuiltIns;
  const others = edited.filter((other) => other !== file);
  text.text = state.text;
  grammar.text = work.source(file);
  grammar.area.readOnly = byId("download").disabled = !file;
  byId("choice").value = state.choice;
  byId("strict").checked = state.strict && !work.choice.is_notation;
  byId("strict").disabled = work.choice.is_notation;
  byId("name").textContent = state.name === "<text>" ? "" : state.name;
  byId("grammar-name").textContent = file ?? "";
  byId("reset").hidden = !(file in state.sources);
  byId("review").hidden = !edited.length;
  byId("grammar-note").textContent = [
    answer.is_unused ? "No node of the tree is from this grammar." : "",
    others.length ? `Also in use with your edits: ${others.join(", ")}` : "",
  ].join(" ").trim();
}

function showAnswer(messages) {
  const image = byId("picture").firstChild;
  tree.show(answer.nodes);
  text.markProblems(messages.filter(({ span, file }) => span && !file));
  grammar.markProblems(messages.filter(({ span, file }) => span && file === shownFile()));
  showMessages(messages);
  image.hidden = !answer.picture;
  image.classList.toggle("single", answer.index > 0 || answer.titles.length === 1);
  image.src = `data:image/svg+xml,${encodeURIComponent(answer.picture.toWellFormed())}`;
  const titles = answer.titles.map((title, at) => new Option(`${at + 1}: ${title}`, at + 1));
  byId("index").replaceChildren(new Option("All puzzles", 0), ...titles);
  byId("index").value = answer.index;
  byId("zoom").hidden = !answer.picture;
  byId("pages").hidden = answer.pages < 2;
  byId("page").textContent = `${answer.page + 1} of ${answer.pages}`;
  byId("previous").disabled = !answer.page;
  byId("next").disabled = answer.page + 1 >= answer.pages;
  byId("index").hidden = !answer.titles.length || (titles.length === 1 && Boolean(answer.targets.length));
  byId("target").replaceChildren(...answer.targets.map((name) => new Option(name.replace(" ", ", "), name)));
  byId("target").value = answer.target;
  byId("target").disabled = !answer.targets.length;
  byId("output").value = answer.output;
  byId("copy").disabled = !answer.output;
  byId("copy").textContent = "Copy";
  byId("summary").textContent = byId("summary").title = answer.summary;
  byId("caveat").textContent = answer.caveat;
}

function showMessages(messages) {
  const button = (message) =>
    element("button", { className: message.severity, onclick: () => goTo(message) }, message.text);
  byId("messages").replaceChildren(...(messages.length ? messages.map(button) : ["No errors."]));
}

function goTo({ span, file }) {
  if (file && file !== shownFile()) {
    state.choice = file;
    update();
  }
  if (span) (file ? grammar : text).goTo([span[0], span[0]]);
}

function point(node) {
  text.point(node?.span);
  const [file, line] = node?.definition || [];
  if (file !== shownFile() && work.choices.has(file) && !work.choice.is_notation) {
    pointedFile = file;
    showWork();
  }
  grammar.point(file === shownFile() && line);
  text.reveal();
  grammar.reveal();
}

function editGrammar(source) {
  state.choice = shownFile(); // detection must not take away what is being edited
  work.edit(state.choice, source);
}

async function openFile(file) {
  if (file.size > LARGEST_FILE) return showMessages([failure(`error: ${file.name} is over 1 MiB, too much for this page`)]);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const decoded = await ask("decode", { name: file.name, base64: btoa(bytes.join("")) });
  if (decoded.failure) return showMessages([failure(decoded.failure)]);
  return file.name.endsWith(".lark") ? openGrammar(file.name, decoded.text) : openText(file.name, decoded.text);
}

function openText(name, text) {
  if (!work.open(name, text)) return;
  if (!work.choice.is_notation && !(state.choice in state.sources)) state.choice = "detect";
  update();
}

// A file with a built-in grammar's name is that grammar only if it has its heading too.
function openGrammar(name, source) {
  const namesake = work.choices.get(name);
  const isSame = namesake && (namesake.is_notation || namesake.source.startsWith(`${source.split("\n")[0]}\n//`));
  const file = isSame ? name : work.choice.is_notation && state.choice;
  if (!file) {
    showMessages([failure(`error: to open ${name}, first choose a notation for its game under Read as`)]);
  } else if (!(file in state.sources) || confirm(`Replace your edits to ${file} with ${name}?`)) {
    work.edit((state.choice = file), source);
    update();
  }
}

async function review() {
  const report = byId("report").querySelector("pre");
  const { text, name, format, sources } = work.request();
  const subject = JSON.stringify([text, name, format, sources]);
  byId("report").showModal();
  if (reviewed?.subject === subject) return; // its report is there, or on its way
  const clock = element("span");
  reviewed?.stopClock();
  const ours = (reviewed = { subject, stopClock: showSeconds(clock, "Reviewing") });
  report.replaceChildren("Reading the examples and generated texts with both versions. This can take a minute...\n", clock);
  const result = await ask("review", work.request());
  ours.stopClock();
  if (reviewed !== ours) return;
  report.replaceChildren(result.failure ?? result.report);
  if (result.failure) reviewed = null;
}

async function copy() {
  try {
    await navigator.clipboard.writeText(answer.output);
    byId("copy").textContent = "Copied";
  } catch {
    byId("output").select();
    byId("caveat").textContent = "This browser does not let the page copy. The text is selected for you.";
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([work.source(shownFile())]));
  element("a", { href, download: shownFile().replace("./", "") }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

for (const [label, choices] of Map.groupBy(work.choices.values(), ({ group }) => group)) {
  const options = choices.map((choice) => new Option(choice.label, choice.name));
  byId("choice").append(...(label ? [element("optgroup", { label }, ...options)] : options));
}

const changes = {
  "text input": ({ value }) => Object.assign(state, { text: value, isTyped: true }),
  "grammar input": ({ value }) => editGrammar(value),
  "choice change": ({ value }) => work.choose(value),
  "strict change": ({ checked }) => (state.strict = checked),
  "index change": ({ value }) => (state.index = Number(value)),
  "previous click": () => (state.page = answer.page - 1),
  "next click": () => (state.page = answer.page + 1),
  "target change": ({ value }) => (state.target = value),
  "example click": () => (work.hasExample || confirm("Replace your text with the example?")) && work.takeExample(),
  "reset click": () => {
    if (confirm(`Drop your edits to ${shownFile()}?`)) work.edit(shownFile(), work.choices.get(shownFile()).source);
    grammar.area.focus();
  },
};
for (const [key, change] of Object.entries(changes)) {
  const [id, event] = key.split(" ");
  byId(id).addEventListener(event, ({ target }) => {
    change(target);
    update();
  });
}
for (const event of ["click", "keyup"]) {
  text.area.addEventListener(event, () => {
    point(null);
    tree.selectAt(text.area.selectionStart);
  });
}
text.area.addEventListener("beforeinput", ({ target }) => {
  if (target.selectionEnd - target.selectionStart === target.value.length) state.name = "<text>";
});
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => openFile(target.files[0]).finally(() => (target.value = ""));
byId("help").onclick = () => byId("guide").showModal();
byId("review").onclick = review;
byId("zoom").onclick = () => (byId("zoom").ariaPressed = byId("picture").classList.toggle("zoomed"));
addEventListener("storage", () => (work.isOfAnotherRun ? location.reload() : update()));
byId("copy").onclick = copy;
byId("download").onclick = download;
update();
