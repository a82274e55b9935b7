// The work in progress, which the browser keeps.

const KEY = "pzlgrammar playground";

export class Work {
  constructor({ run, given, choices }) {
    this.choices = new Map(choices.map((choice) => [choice.name, choice]));
    const fresh = { choice: "detect", text: choices[0].example, name: "<text>", strict: false, target: "", pick: null };
    const saved = stored() ?? { sources: {} };
    this.run = run;
    // What this tab last saw in the browser's store. Only what it has changed since is written there.
    this.seen = structuredClone(saved);
    this.state = { ...fresh, page: 0, isTyped: false, showsWriter: false, ...saved, run };
    if (saved.run !== run) this.take(given); // once, so that a reload keeps the edits to it
    if (!this.choice) this.state.choice = fresh.choice;
  }

  // Takes what the command line names.
  take({ sources = {}, text, name, ...settings }) {
    const { state } = this;
    for (const [file, source] of Object.entries(sources)) {
      if (source !== state.onDisk?.[file] || !(file in state.sources)) this.edit(file, source);
    }
    Object.assign(state, settings, { onDisk: { ...state.onDisk, ...sources } });
    if (text !== undefined) this.open(name, text);
    else if (settings.choice && this.hasExample) this.takeExample();
  }

  // Gives whether the text was replaced. Typing is never dropped without a question.
  open(name, text) {
    const isOwn = !this.hasExample && (this.state.isTyped || this.state.name === "<text>");
    if (isOwn && text !== this.state.text && !confirm(`Replace your text with ${name}?`)) return false;
    Object.assign(this.state, { text, name, pick: null, page: 0, isTyped: false });
    return true;
  }

  // The pick is a line, so it moves with what is typed above it, and goes if that line is deleted.
  type(text) {
    const { state } = this;
    if (state.pick) {
      const [line, before] = state.pick;
      const lines = state.text.split("\n");
      const added = text.split("\n").length - lines.length;
      const keepsAllFrom = (first) => text.endsWith(lines.slice(first - 1).join("\n"));
      if (keepsAllFrom(line)) state.pick = [line + added, before];
      else if (added < 0 && keepsAllFrom(line - added)) state.pick = null;
    }
    Object.assign(state, { text, isTyped: true });
  }

  get choice() {
    return this.choices.get(this.state.choice);
  }

  // Whether the text can be replaced with no loss.
  get hasExample() {
    const { text } = this.state;
    return !text.trim() || [...this.choices.values()].some(({ example }) => example === text);
  }

  get editedBuiltIns() {
    return Object.keys(this.state.sources).filter((file) => this.choices.get(file)?.is_notation === false);
  }

  choose(name) {
    const wasStrictOnly = this.choice.is_strict;
    Object.assign(this.state, { choice: name, showsWriter: false });
    if (this.choice.is_strict || wasStrictOnly) this.state.strict = this.choice.is_strict;
    if (this.hasExample && name !== "detect") this.takeExample();
  }

  takeExample() {
    Object.assign(this.state, { text: this.choice.example, name: "<text>", pick: null, page: 0, isTyped: false });
  }

  source(file) {
    return this.state.sources[file] ?? this.choices.get(file)?.source ?? "";
  }

  edit(file, source) {
    this.state.sources[file] = source;
    if (source === this.choices.get(file).source) delete this.state.sources[file];
  }

  request() {
    const { text, name, strict, target, pick, page, choice } = this.state;
    const { format, source, is_notation } = this.choice;
    const files = is_notation ? [choice] : this.editedBuiltIns;
    const sources = Object.fromEntries(files.map((file) => [file, this.source(file)]));
    const own = [...this.choices.values()].filter((other) => other.is_notation);
    const notations = Object.fromEntries(own.map((other) => [other.name, [other.format, this.source(other.name)]]));
    const grammar = source && choice;
    return { text, name, strict, target, pick, page, format, is_notation, sources, notations, grammar };
  }

  // All tabs share one work. This saves what has changed here, and takes up what has changed in others.
  // Gives whether the browser had room for it.
  sync() {
    const latest = stored() ?? this.seen;
    const sources = merged(this.seen.sources, this.state.sources, latest.sources);
    Object.assign(this.state, merged(this.seen, this.state, latest), { sources });
    try {
      if (differ(this.state, latest)) localStorage.setItem(KEY, JSON.stringify(this.state));
      this.seen = structuredClone(this.state);
      return true;
    } catch {
      return false;
    }
  }

  // A later run of the command may offer other choices.
  get isOfAnotherRun() {
    return (stored()?.run ?? this.run) !== this.run;
  }
}

function merged(before, ours, theirs) {
  const keys = Object.keys({ ...theirs, ...ours });
  const entries = keys.map((key) => [key, differ(before[key], ours[key]) ? ours[key] : theirs[key]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

// The order of an object's keys is no difference, or two tabs would answer each other for ever.
function differ(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one !== other;
  return Object.keys({ ...one, ...other }).some((key) => differ(one[key], other[key]));
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}
