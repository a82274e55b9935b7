// The parse tree. The pointer, the arrow keys or the text's caret pick one node.

import { element } from "./dom.js";

export class Tree {
  constructor(box, { onPoint, onChoose }) {
    Object.assign(this, { box, onPoint, nodes: [], at: -1 });
    box.addEventListener("pointermove", ({ target }) => {
      const at = Number(target.closest("[role=treeitem]")?.dataset.at ?? -1);
      if (at !== this.at) this.point(at);
    });
    box.addEventListener("pointerleave", () => box === document.activeElement || this.point(-1));
    box.addEventListener("focus", () => this.point(Math.max(this.at, 0)));
    box.addEventListener("dblclick", () => this.at >= 0 && onChoose(this.nodes[this.at]));
    box.addEventListener("keydown", (event) => {
      const to = this.at >= 0 ? this.destination(event.key) : undefined;
      if (to === undefined) return;
      event.preventDefault();
      this.point(Math.max(0, Math.min(to, this.nodes.length - 1)));
      this.reveal();
      if (event.key === "Enter") onChoose(this.nodes[this.at]);
    });
  }

  show(nodes) {
    this.select(-1);
    this.nodes = nodes;
    this.box.replaceChildren(...nodes.map(row));
  }

  destination(key) {
    const { at, nodes } = this;
    const parent = nodes.findLastIndex((node, index) => index < at && node.depth < nodes[at].depth);
    return {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      ArrowRight: nodes[at + 1]?.depth > nodes[at].depth ? at + 1 : at,
      ArrowLeft: parent < 0 ? at : parent,
      Home: 0,
      End: nodes.length - 1,
      Enter: at,
    }[key];
  }

  point(at) {
    this.select(at);
    this.onPoint(this.nodes[this.at]);
  }

  // Selects the innermost node that holds this place in the text.
  selectAt(offset) {
    this.select(this.nodes.findLastIndex(({ span }) => span && span[0] <= offset && offset < span[1]));
    this.reveal();
  }

  select(at) {
    this.box.children[this.at]?.removeAttribute("aria-selected");
    this.at = at < this.nodes.length ? at : -1;
    const selected = this.box.children[this.at];
    selected?.setAttribute("aria-selected", "true");
    this.box.setAttribute("aria-activedescendant", selected?.id ?? "");
  }

  // scrollIntoView would also move a narrow page away from the text that is being typed.
  reveal() {
    const item = this.box.children[this.at]?.getBoundingClientRect();
    const view = this.box.getBoundingClientRect();
    if (item) this.box.scrollTop += Math.min(item.top - view.top, Math.max(0, item.bottom - view.bottom + 16));
  }
}

function row({ depth, name, detail, is_token }, at) {
  const properties = { id: `node-${at}`, className: is_token ? "token" : "", role: "treeitem", ariaLevel: depth + 1 };
  const made = element("div", properties, element("b", {}, name), detail && ` ${detail}`);
  made.dataset.at = at;
  made.style.paddingLeft = `${Math.min(depth, 40) * 2 + 1}ch`;
  return made;
}
