// A game of Minesweeper on game.wasm, for a page, a worker or Node. No pointer leaves this file.
//
//   const engine = await WebAssembly.compileStreaming(fetch("game.wasm"));
//   const game = await Game.create(engine, { rows: 9, cols: 9, mines: 10, seed: 7 });
//   game.reveal(4, 4);
//
// A cell is { row, col }. A wrong type is a TypeError, and a value out of range is a RangeError.

// The codes of a cell, besides the numbers 0 to 8.
export const MINE = 9;
export const HIDDEN = 10;
export const FLAG = 11;

// Each of these lists is in the order of its enum in minesweeper.h.
const DIFFICULTIES = ["any", "easy", "medium", "hard", "extreme"];
const STATUSES = ["playing", "won", "lost"];
const MOVES = ["reveal", "flag", "chord"];
const VERDICTS = ["proven", "forced guess", "needless guess", "blunder", "wasted", "unjudged"];
const EFFECTS = [
  "game over", "hole", "already open", "under flag", "not a number", "wrong flag count",
  "nothing to open", "hit mine", "opened", "flagged", "unflagged",
];

const SHAPES = ["squares", "hexagons"];
const MAX_SIDE = 1000;

function checkInteger(name, value, least, most) {
  if (!Number.isInteger(value)) throw new TypeError(`${name} must be a whole number`);
  if (value < least || value > most) {
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  }
}

function checkChoice(name, value, choices) {
  if (!choices.includes(value)) throw new RangeError(`${name} must be one of ${choices.join(", ")}`);
}

function checkSeed(seed) {
  if (typeof seed !== "bigint" && !Number.isSafeInteger(seed)) {
    throw new TypeError("seed must be a BigInt, or a whole number below 2**53");
  }
  if (seed < 0 || seed >= 2n ** 64n) throw new RangeError("seed must be from 0 to 2**64 - 1");
}

/** Reads one of game.c's answers from start to end. */
class Answer {
  #position = 0;

  constructor(numbers, cols) {
    this.numbers = numbers;
    this.cols = cols;
  }

  number() {
    return this.numbers[this.#position++];
  }

  cell() {
    const cell = this.number();
    return cell < 0 ? null : { row: Math.floor(cell / this.cols), col: cell % this.cols };
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  cells() {
    return this.list(() => this.cell());
  }

  rest(readItem) {
    const items = [];
    while (this.#position < this.numbers.length) items.push(readItem());
    return items;
  }
}

/** One game. It has a WebAssembly instance to itself, so there is nothing to free. */
export class Game {
  #wasm;
  #rows;
  #cols;

  /**
   * Starts a game on `engine`, the compiled game.wasm. The first reveal deals the board, and always
   * opens an area. Unless `difficulty` is "any", the board can be cleared without a guess.
   */
  static async create(engine, options) {
    const { rows, cols, mines, seed, shape = "squares", difficulty = "any", ...others } = options;
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) throw new TypeError(`there is no option ${unknown}`);
    if (!(engine instanceof WebAssembly.Module)) {
      throw new TypeError("engine must be a WebAssembly.Module");
    }
    checkInteger("rows", rows, 1, MAX_SIDE);
    checkInteger("cols", cols, 1, MAX_SIDE);
    checkInteger("mines", mines, 0, rows * cols);
    checkSeed(seed);
    checkChoice("shape", shape, SHAPES);
    checkChoice("difficulty", difficulty, DIFFICULTIES);

    const game = new Game();
    game.#rows = rows;
    game.#cols = cols;
    game.#wasm = (await WebAssembly.instantiate(engine)).exports;
    game.#wasm._initialize();
    const grade = DIFFICULTIES.indexOf(difficulty);
    game.#read(game.#wasm.web_start(rows, cols, mines, BigInt(seed), shape === "hexagons", grade));
    return game;
  }

  /** Each move returns its `effect`, and its `changes`: a list of { row, col, code, wave }. */
  reveal(row, col) {
    return this.#move("reveal", row, col);
  }

  /** Puts a flag on a cell, or takes it off. */
  flag(row, col) {
    return this.#move("flag", row, col);
  }

  /** Opens the other neighbours of a number that has all its flags. */
  chord(row, col) {
    return this.#move("chord", row, col);
  }

  /** "playing", "won" or "lost". */
  status() {
    return STATUSES[this.#wasm.web_status()];
  }

  minesLeft() {
    return this.#wasm.web_mines_left();
  }

  /** The codes that the player sees, row by row. */
  view() {
    return Uint8Array.from(this.#read(this.#wasm.web_view()).numbers);
  }

  /** The true codes, row by row; null before the first reveal. */
  board() {
    const { numbers } = this.#read(this.#wasm.web_board());
    return numbers.length > 0 ? Uint8Array.from(numbers) : null;
  }

  /** The best cell to open, as { row, col, risk }; null if there is none. */
  hint() {
    const answer = this.#read(this.#wasm.web_hint());
    return answer.numbers.length > 0 ? { ...answer.cell(), risk: answer.number() } : null;
  }

  /**
   * The steps that prove some cell safe, each as { safe, mines, clues }; none if no cell is.
   * A clue says that its `undecided` cells hold so many `mines`. The total of mines has no `cell`.
   */
  explain() {
    const answer = this.#read(this.#wasm.web_explain());
    const readClue = () => ({
      cell: answer.cell(),
      number: answer.number(),
      mines: answer.number(),
      undecided: answer.cells(),
    });
    return answer.list(() => ({
      safe: answer.cells(),
      mines: answer.cells(),
      clues: answer.list(readClue),
    }));
  }

  /** Judges each move that changed something, by what the player could know before it. */
  review() {
    const answer = this.#read(this.#wasm.web_review());
    return answer.rest(() => ({
      kind: MOVES[answer.number()],
      ...answer.cell(),
      verdict: VERDICTS[answer.number()],
      risk: answer.number(),
      leastRisk: answer.number(),
    }));
  }

  #move(kind, row, col) {
    checkInteger("row", row, 0, this.#rows - 1);
    checkInteger("col", col, 0, this.#cols - 1);
    const answer = this.#read(this.#wasm.web_move(MOVES.indexOf(kind), row, col));
    const readChange = () => ({ ...answer.cell(), code: answer.number(), wave: answer.number() });
    return { effect: EFFECTS[answer.number()], changes: answer.rest(readChange) };
  }

  /** Takes what a function of game.c returned: the length of its answer, or an error. */
  #read(result) {
    if (result < 0) {
      const letters = this.#read(this.#wasm.web_error_message(result)).numbers;
      throw new Error(String.fromCharCode(...letters));
    }
    const address = this.#wasm.web_answer() >>> 0; // WebAssembly returns it with a sign
    return new Answer(new Float64Array(this.#wasm.memory.buffer, address, result), this.#cols);
  }
}
