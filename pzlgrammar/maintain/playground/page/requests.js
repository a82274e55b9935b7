// Asks the playground's server.

import { element } from "./dom.js";

export async function ask(task, request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" } };
  try {
    return await (await fetch(task, { ...options, body: JSON.stringify(request) })).json();
  } catch {
    return { failure: "error: the playground does not answer; is its command still running?", isAway: true };
  }
}

// A task that follows every keystroke. One request is under way at a time.
export class Request {
  constructor(task, clockPlace, words) {
    Object.assign(this, { task, clockPlace, words, turns: 0, waiting: 0, last: Promise.resolve() });
  }

  get isUnderWay() {
    return this.waiting > 0;
  }

  // Gives the answer for the work as it is now, or null if a later call has overtaken this one.
  async latest(work) {
    const turn = ++this.turns;
    this.waiting++;
    const answer = await (this.last = this.last.then(() => turn === this.turns && this.send(work)));
    this.waiting--;
    return turn === this.turns ? answer : null;
  }

  async send(work) {
    const stopClock = showSeconds(this.clockPlace, this.words);
    return ask(this.task, work.request()).finally(stopClock);
  }
}

// Counts the seconds of slow work, so that it does not look like a hang. Gives the function that stops it.
export function showSeconds(place, words) {
  let seconds = 0;
  const clock = setInterval(() => place.replaceChildren(element("progress"), ` ${words}: ${++seconds} s`), 1000);
  return () => {
    clearInterval(clock);
    if (seconds) place.replaceChildren();
  };
}
