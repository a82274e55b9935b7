// Connects the controls to the work, and shows each answer.

import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Request, ask, showSeconds } from "./requests.js";
import { Tree } from "./tree.js";
import { Work } from "./work.js";

const NOTHING = { nodes: [], titles: [], picks: [], targets: [], pages: 0, picture: "", summary: "" };
const UNWRITTEN = { output: "", caveat: "" };
const UNSAVED = { severity: "warning", text: "warning: this browser does not keep the work, so a reload would lose it" };
const LARGEST_FILE = 1 << 20;
const RETRY_MILLISECONDS = 2000;

const work = new Work(await (await fetch("start")).json());
const { state } = work;
const text = new Editor(byId("text"));
const grammar = new Editor(byId("grammar"), { isGrammar: true });
const tree = new Tree(byId("tree"), { onPoint: point, onChoose: ({ span }) => span && text.goTo(span) });
let answer = NOTHING;
let written = UNWRITTEN;
let retry = null;
// The last review, with what it was of.
let reviewed = null;

// The chosen grammar, or else the one that detection came to.
const readingFile = () => (work.choice.source ? state.choice : work.choice.format ? null : answer.grammar);
const writingFile = () => (work.choices.get(answer.target)?.is_notation && answer.target) || null;
const shownFile = () => (state.showsWriter && writingFile()) || readingFile();

const reading = new Request("read", byId("busy"), "Reading");
const writing = new Request("write", byId("caveat"), "Writing");

// The reading is shown first, so that it stands even if the writing fails.
async function update() {
  const isSaved = work.sync();
  clearTimeout(retry);
  showWork();
  byId("copy").disabled = document.body.ariaBusy = true;
  const read = await reading.latest(work);
  if (!read) return;
  const shownIndex = answer.index;
  const ours = (answer = read.failure ? { ...NOTHING, messages: [failure(read.failure)] } : read);
  showWork();
  showAnswer(isSaved ? answer.messages : [...answer.messages, UNSAVED]);
  if (answer.place && answer.index !== shownIndex) {
    text.point(answer.place);
    text.reveal();
  }
  const result = answer.titles.length ? await writing.latest(work) : UNWRITTEN;
  if (!result || reading.isUnderWay || answer !== ours) return;
  written = result.failure ? { output: "", caveat: result.failure } : result;
  showWritten();
  if (read.isAway || result.isAway) retry = setTimeout(update, RETRY_MILLISECONDS);
  document.body.ariaBusy = false;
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
  const isEither = Boolean(writingFile()) && writingFile() !== readingFile();
  byId("grammar-name").textContent = isEither ? "" : (file ?? "");
  byId("shown").hidden = !isEither;
  byId("shown").replaceChildren(new Option(`${readingFile() ?? "None"} reads`, ""), new Option(`${writingFile()} writes`, "writer"));
  byId("shown").value = state.showsWriter ? "writer" : "";
  byId("reset").hidden = !(file in state.sources);
  byId("review").hidden = !edited.length;
  byId("grammar-note").textContent = [
    answer.is_unused && file === readingFile() ? "No node of the tree is from this grammar." : "",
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
  byId("summary").textContent = byId("summary").title = answer.summary;
  const likelyGame = work.choices.get(readingFile())?.format;
  if (byId("offer").hidden && games.has(likelyGame)) byId("game").value = likelyGame;
  byId("offer").hidden = !answer.may_draft;
  byId("definition").textContent = "";
}

function showWritten() {
  byId("output").value = written.output;
  byId("copy").disabled = !written.output;
  byId("copy").textContent = "Copy";
  byId("caveat").textContent = written.caveat;
}

function showMessages(messages) {
  const button = (message) =>
    element("button", { className: message.severity, onclick: () => goTo(message) }, message.text);
  byId("messages").replaceChildren(...(messages.length ? messages.map(button) : ["No errors."]));
}

function goTo({ span, file }) {
  if (file && file !== shownFile()) {
    Object.assign(state, { choice: file, showsWriter: false });
    update();
  }
  if (span) (file ? grammar : text).goTo([span[0], span[0]]);
}

// Pointing never changes which grammar is shown, since that one may be in the middle of an edit.
function point(node) {
  text.point(node?.span);
  const [file, span] = node?.definition || [];
  const isElsewhere = file && file !== shownFile();
  byId("definition").textContent = byId("definition").title = isElsewhere ? quotedLine(file, span) : "";
  grammar.point(!isElsewhere && span);
  text.reveal();
  grammar.reveal();
}

function quotedLine(file, [start, end]) {
  const source = work.source(file);
  return source ? `${file}:${source.slice(0, start).split("\n").length}  ${source.slice(start, end)}` : file;
}

function editGrammar(source) {
  const file = shownFile();
  if (file === readingFile()) state.choice = file; // detection must not take away what is being edited
  work.edit(file, source);
}

async function draft() {
  const game = byId("game").value;
  const drafted = await ask("draft", { text: state.text, game });
  if (drafted.failure) return showFailure(drafted);
  takeGrammar(`my_${game}.lark`, drafted.grammar, "a draft");
}

function showFailure({ failure: words, isAway }) {
  showMessages([failure(words)]);
  if (isAway) retry = setTimeout(update, RETRY_MILLISECONDS);
}

async function openFile(file) {
  if (file.size > LARGEST_FILE) return showFailure({ failure: `error: ${file.name} is over 1 MiB, too much for this page` });
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const opened = await ask("open", { name: file.name, base64: btoa(bytes.join("")) });
  if (opened.failure) return showFailure(opened);
  return file.name.endsWith(".lark") ? openGrammar(file.name, opened) : openText(file.name, opened.text);
}

function openText(name, text) {
  if (!work.open(name, text)) return;
  if (!work.choice.is_notation && !(state.choice in state.sources)) state.choice = "detect";
  state.strict = work.choice.is_strict;
  update();
}

// The server knows a grammar by what it holds, since a browser renames a file that is saved twice.
function openGrammar(name, { text, choice }) {
  const told = work.choices.get(choice);
  const fitsTheChosen = work.choice.is_notation && (!told || (told.is_notation && told.format === work.choice.format));
  const file = fitsTheChosen ? state.choice : told?.name;
  if (file) takeGrammar(file, text, name);
  else showFailure({ failure: `error: to open ${name}, first choose a notation for its game under Read as` });
}

function takeGrammar(file, source, origin) {
  if (file in state.sources && source !== work.source(file) && !confirm(`Replace your edits to ${file} with ${origin}?`)) return;
  work.edit(file, source);
  Object.assign(state, { choice: file, showsWriter: false });
  update();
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
    await navigator.clipboard.writeText(written.output);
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

const games = new Set([...work.choices.values()].filter((choice) => choice.is_notation).map(({ format }) => format));
byId("game").append(...[...games].map((game) => new Option(game)));

const changes = {
  "text input": ({ value }) => work.type(value),
  "grammar input": ({ value }) => editGrammar(value),
  "choice change": ({ value }) => work.choose(value),
  "strict change": ({ checked }) => (state.strict = checked),
  "index change": ({ value }) => (state.pick = answer.picks[value - 1] ?? null),
  "previous click": () => (state.page = answer.page - 1),
  "next click": () => (state.page = answer.page + 1),
  "target change": ({ value }) => Object.assign(state, { target: value, showsWriter: true }),
  "shown change": ({ value }) => (state.showsWriter = Boolean(value)),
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
byId("draft").onclick = draft;
byId("help").onclick = () => byId("guide").showModal();
byId("review").onclick = review;
byId("zoom").onclick = () => (byId("zoom").ariaPressed = byId("picture").classList.toggle("zoomed"));
addEventListener("storage", () => (work.isOfAnotherRun ? location.reload() : update()));
byId("copy").onclick = copy;
byId("download").onclick = download;
update();
