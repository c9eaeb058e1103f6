// Draws a board in SVG, and turns clicks and touches into calls. It knows none of the rules.
import { FLAG, HIDDEN, MINE } from "./minesweeper.js";

const LONG_PRESS_MS = 350;
const WAVE_MS = 35;
const LONGEST_CASCADE_MS = 700;

// Cells are 40 units apart. `shift` moves the odd rows to the right.
const LAYOUTS = {
  squares: { height: 40, rowDistance: 40, shift: 0, outline: "M-17-17H17V17H-17Z" },
  hexagons: {
    height: 46.2,
    rowDistance: 34.64,
    shift: 20,
    outline: "M0-19.6L17-9.8V9.8L0 19.6L-17 9.8V-9.8Z",
  },
};

function add(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export class Board {
  #svg;
  #cols;
  #cells = [];

  /** `onOpen` and `onFlag` are called with a cell. */
  constructor(svg, { onOpen, onFlag }) {
    this.#svg = svg;
    let timer;
    let byTouch = false;
    let wasLongPress = false;

    const report = (event, listener) => {
      const data = event.target.closest(".cell")?.dataset;
      if (data) listener({ row: Number(data.row), col: Number(data.col) });
    };
    svg.addEventListener("pointerdown", (event) => {
      clearTimeout(timer);
      byTouch = event.pointerType !== "mouse";
      wasLongPress = false;
      if (!byTouch) return;
      timer = setTimeout(() => {
        wasLongPress = true;
        report(event, onFlag);
      }, LONG_PRESS_MS);
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      svg.addEventListener(type, () => clearTimeout(timer));
    }
    svg.addEventListener("click", (event) => {
      if (!wasLongPress) report(event, onOpen);
    });
    svg.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!byTouch) report(event, onFlag); // some phones send this for a long press too
    });
  }

  /** Draws a board of hidden cells. */
  reset({ shape, rows, cols }) {
    const { height, rowDistance, shift, outline } = LAYOUTS[shape];
    const svg = this.#svg;
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${40 * cols + shift} ${rowDistance * (rows - 1) + height}`);
    svg.style.setProperty("--cols", cols + shift / 40);
    this.#cols = cols;
    this.#cells = [];
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        const x = 20 + 40 * col + shift * (row % 2);
        const y = height / 2 + rowDistance * row;
        const cell = add(svg, "g", { class: "cell", transform: `translate(${x} ${y})` });
        Object.assign(cell.dataset, { row, col, code: HIDDEN });
        add(cell, "path", { class: "floor", d: outline });
        add(cell, "text", { class: "number", y: 7.5 });
        add(cell, "path", { class: "cover", d: outline });
        this.#cells.push(cell);
      }
    }
  }

  isOpen(cell) {
    const code = Number(this.#element(cell).dataset.code);
    return code !== HIDDEN && code !== FLAG;
  }

  /** Draws a move's changes. Each wave starts a little later, so a cascade spreads. */
  spread(changes) {
    const waves = changes.at(-1)?.wave || 1;
    const pause = Math.min(WAVE_MS, LONGEST_CASCADE_MS / waves);
    for (const change of changes) this.#draw(this.#element(change), change.code, pause * change.wave);
  }

  /** Draws a whole view at once. */
  show(view) {
    view.forEach((code, index) => this.#draw(this.#cells[index], code, 0));
  }

  /** After the game: shows the mines that have no flag, and fades the flags that have no mine. */
  showMines(board) {
    this.#cells.forEach((element, index) => {
      const code = Number(element.dataset.code);
      if (board[index] === MINE && code === HIDDEN) add(element, "use", { href: "#mine" });
      if (board[index] !== MINE && code === FLAG) element.lastChild.classList.add("wrong");
    });
  }

  /** Highlights cells. style.css has a colour for each `mark`. */
  mark(cells, mark) {
    for (const cell of cells) this.#element(cell).dataset.mark = mark;
  }

  label(cell, letter) {
    const label = add(this.#element(cell), "g", { class: "label", transform: "translate(-12 -12)" });
    add(label, "circle", { r: 7.5 });
    add(label, "text", { y: 3.7 }).textContent = letter;
  }

  scrollTo(cell) {
    this.#element(cell).scrollIntoView({ block: "nearest", inline: "center" });
  }

  clearMarks() {
    for (const cell of this.#svg.querySelectorAll("[data-mark]")) delete cell.dataset.mark;
    for (const label of this.#svg.querySelectorAll(".label")) label.remove();
  }

  #element({ row, col }) {
    return this.#cells[row * this.#cols + col];
  }

  #draw(element, code, delay) {
    element.dataset.code = code;
    element.style.setProperty("--delay", `${delay}ms`);
    element.querySelector(".number").textContent = code > 0 && code < MINE ? code : "";
    element.querySelector("use")?.remove();
    if (code === FLAG) add(element, "use", { href: "#flag" });
    if (code === MINE) add(element, "use", { href: "#mine" });
  }
}
