// A text area with line numbers, and with marks and colours drawn behind it.

import { element } from "./dom.js";

const LINE = 20; // pixels, as in the style sheet
const COLOURED = /(\/\/.*|"(?:\\.|[^"\\\n])*"|\/(?:\\.|[^/\\\n])+\/)/;

export class Editor {
  constructor(area, { isGrammar = false } = {}) {
    this.area = area;
    this.numbers = element("pre", { className: "numbers", ariaHidden: "true" });
    this.problems = element("div");
    this.pointed = element("div");
    this.colours = isGrammar ? element("pre") : null;
    this.layers = element("div", {}, this.problems, this.pointed, this.colours ?? "");
    area.classList.toggle("coloured", isGrammar);
    area.before(this.numbers, element("div", { className: "behind", ariaHidden: "true" }, this.layers));
    area.addEventListener("scroll", () => this.follow());
    area.addEventListener("input", () => this.redraw());
    // A browser may keep one history for the page, so that an undo in another pane would reach this one.
    area.addEventListener("beforeinput", (event) => {
      if (event.inputType.startsWith("history") && document.activeElement !== area) event.preventDefault();
    });
  }

  set text(text) {
    if (this.area.value === text) return;
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
    this.redraw();
  }

  redraw() {
    const text = this.area.value;
    this.numbers.textContent = text.split("\n").map((_, index) => index + 1).join("\n");
    this.colours?.replaceChildren(element("span", {}, ...text.split(COLOURED).map(coloured)));
    this.markProblems([]);
    this.point(null);
    this.follow();
  }

  follow() {
    const { scrollLeft, scrollTop } = this.area;
    this.layers.style.translate = `${-scrollLeft}px ${-scrollTop}px`;
    this.numbers.style.translate = `0 ${-scrollTop}px`;
  }

  markProblems(messages) {
    this.problems.replaceChildren(...messages.flatMap(({ marks, severity }) => marks.map((span) => this.mark(span, severity))));
  }

  point(span) {
    this.pointed.replaceChildren(span ? this.mark(span, "pointed") : "");
  }

  // Scrolls to what is pointed at, if it is out of sight.
  reveal() {
    const box = this.pointed.querySelector("mark")?.getClientRects()[0];
    if (!box) return;
    const view = this.area.getBoundingClientRect();
    if (box.top < view.top || box.bottom > view.bottom - LINE) {
      this.area.scrollTop += box.top - view.top - view.height / 3;
    }
    if (box.left < view.left || box.left > view.right - LINE) {
      this.area.scrollLeft += box.left - view.left - view.width / 3;
    }
    this.follow();
  }

  goTo(span) {
    this.area.focus();
    this.area.setSelectionRange(...span);
    this.point(span);
    this.reveal();
  }

  mark([start, end], className) {
    const above = this.area.value.slice(0, start).split("\n");
    const marked = element("mark", { className }, this.area.value.slice(start, end) || " ");
    const line = element("pre", { className: "marked" }, above.at(-1), marked);
    line.style.top = `${(above.length - 1) * LINE}px`;
    return line;
  }
}

function coloured(piece, index) {
  if (index % 2 === 0) return piece;
  return element("span", { className: piece.startsWith("//") ? "comment" : "literal" }, piece);
}
