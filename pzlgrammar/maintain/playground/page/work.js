// The work in progress, which the browser keeps, and the requests that are made of it.

const KEY = "pzlgrammar playground";

export async function ask(task, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" } };
  try {
    return await (await fetch(task, { ...options, body: JSON.stringify(request) })).json();
  } catch {
    return { failure: "error: the playground does not answer; is its command still running?" };
  }
}

export class Work {
  constructor({ run, given, choices }) {
    this.choices = new Map(choices.map((choice) => [choice.name, choice]));
    const fresh = { choice: "detect", text: choices[0].example, name: "<text>", strict: false, target: "", index: 0 };
    // A tab that is reloaded has its own work. A new one starts from the latest of any tab.
    const saved = stored("sessionStorage") ?? stored("localStorage") ?? {};
    // What the command line names is taken once, so that a reload keeps the edits to it.
    const taken = saved.run === run ? {} : given;
    const onDisk = { ...saved.onDisk, ...taken.sources };
    this.state = { ...fresh, ...saved, ...taken, run, onDisk, sources: { ...saved.sources } };
    this.unsaved = new Set();
    for (const [file, source] of Object.entries(taken.sources ?? {})) {
      if (source !== saved.onDisk?.[file] || !(file in this.state.sources)) this.edit(file, source);
    }
    if (!this.choice) this.state.choice = fresh.choice;
    if (taken.choice && !taken.text && this.hasExample) this.takeExample();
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
    this.state.choice = name;
    if (this.choice.is_strict || wasStrictOnly) this.state.strict = this.choice.is_strict;
    if (this.hasExample && name !== "detect") this.takeExample();
  }

  takeExample() {
    Object.assign(this.state, { text: this.choice.example, name: "<text>", index: 0 });
  }

  source(file) {
    return this.state.sources[file] ?? this.choices.get(file)?.source ?? "";
  }

  edit(file, source) {
    this.unsaved.add(file);
    this.state.sources[file] = source;
    if (source === this.choices.get(file).source) delete this.state.sources[file];
  }

  request() {
    const { text, name, strict, target, index, choice } = this.state;
    const { format, source, is_notation } = this.choice;
    const files = is_notation ? [choice] : this.editedBuiltIns;
    const sources = Object.fromEntries(files.map((file) => [file, this.source(file)]));
    const own = [...this.choices.values()].filter((other) => other.is_notation);
    const notations = Object.fromEntries(own.map((other) => [other.name, [other.format, this.source(other.name)]]));
    return { text, name, strict, target, index, format, is_notation, sources, notations, grammar: source && choice };
  }

  // Gives whether the browser had room for it. Grammars that other tabs have edited are left alone.
  save() {
    const sources = stored("localStorage")?.sources ?? {};
    for (const file of this.unsaved) sources[file] = this.state.sources[file];
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.state));
      localStorage.setItem(KEY, JSON.stringify({ ...this.state, sources }));
      this.unsaved.clear();
      return true;
    } catch {
      return false;
    }
  }
}

function stored(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null;
  }
}
