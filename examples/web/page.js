// Joins the controls, the board and the game. All text goes in through textContent, never as HTML.
import { Board } from "./board.js";
import { randomSeed, readLink, writeLink } from "./link.js";
import { HIDDEN } from "./minesweeper.js";
import { RemoteGame } from "./remote.js";
import * as words from "./words.js";

const MOVES_TO_REVIEW = ["forced guess", "needless guess", "blunder"];

const byId = (id) => document.getElementById(id);
const form = byId("settings").elements;
const board = new Board(byId("board"), {
  onOpen: (cell) => play(cell, byId("flagging").checked),
  onFlag: (cell) => play(cell, true),
});

let game; // a RemoteGame
let options; // that it was created with
let moves; // the changes of each move so far
let dealt; // whether the first reveal has been made
let steps; // of the explanation that is on show
let stepsShown;
let queue; // a promise for the end of the last task

function say(text) {
  byId("message").textContent = text;
}

function sayError(error) {
  say(`That did not work: ${error.message}.`);
}

/** Runs tasks one after another, so that a quick second click sees what the first one did. */
function enqueue(task) {
  queue = queue.then(async () => {
    byId("board").ariaBusy = "true";
    await task().catch(sayError);
    byId("board").ariaBusy = "false";
  });
}

function setStatus(status) {
  document.body.dataset.status = status;
  byId("hint").disabled = status !== "playing";
}

function isPlaying() {
  return document.body.dataset.status === "playing";
}

function clearHint() {
  steps = [];
  stepsShown = 0;
  board.clearMarks();
  byId("hint").textContent = "Hint";
}

// ---- Starting ----

function showOptions() {
  const { shape, rows, cols, mines, difficulty } = options;
  const size = `${rows} ${cols} ${mines}`;
  if (![...form.size.options].some(({ value }) => value === size)) {
    form.size.add(new Option(`${rows} × ${cols}, ${mines} mines`, size));
  }
  form.size.value = size;
  form.shape.value = shape;
  form.difficulty.value = difficulty;
  byId("mines-left").textContent = mines;
}

function startGame(newOptions, start) {
  game?.stop();
  game = new RemoteGame();
  options = newOptions;
  moves = [];
  dealt = false;
  queue = Promise.resolve();
  setStatus("starting");
  clearHint();
  byId("review").hidden = true;
  enqueue(async () => {
    await game.call("create", options);
    board.reset(options);
    showOptions();
    writeLink(options, start);
    setStatus("playing");
    say("Open any cell. The first one is always safe.");
    if (start) await move("reveal", start);
  });
}

function startFromForm() {
  const [rows, cols, mines] = form.size.value.split(" ").map(Number);
  const shape = form.shape.value;
  const difficulty = form.difficulty.value;
  startGame({ shape, rows, cols, mines, difficulty, seed: randomSeed() }, null);
}

// ---- Playing ----

function play(cell, flagging) {
  if (!isPlaying()) return;
  enqueue(async () => {
    if (!isPlaying()) return; // an earlier click ended the game
    if (board.isOpen(cell)) await move("chord", cell);
    else if (!flagging) await move("reveal", cell);
    else if (dealt) await move("flag", cell);
  });
}

async function move(kind, cell) {
  if (!dealt) say("Dealing…");
  const { changes } = await game.call(kind, cell.row, cell.col);
  if (changes.length === 0) return;
  if (!dealt) writeLink(options, cell);
  dealt = true;
  moves.push(changes);
  clearHint();
  say("");
  board.spread(changes);
  byId("mines-left").textContent = await game.call("minesLeft");
  setStatus(await game.call("status"));
  if (!isPlaying()) await showEnd();
}

// ---- Hints ----

/** Shows the next step of an explanation, or the best guess if nothing can be proved. */
async function showHint() {
  if (!isPlaying()) return;
  if (stepsShown === steps.length) {
    clearHint();
    steps = await game.call("explain");
  }
  if (steps.length === 0) {
    const hint = await game.call("hint");
    board.mark([hint], hint.risk === 0 ? "safe" : "guess");
    board.scrollTo(hint);
    say(words.describeHint(hint));
    return;
  }

  const step = steps[stepsShown];
  board.clearMarks();
  for (const earlier of steps.slice(0, stepsShown)) board.mark(earlier.mines, "proven-mine");
  step.clues.forEach((clue, index) => {
    board.mark(clue.undecided, "undecided");
    if (!clue.cell) return;
    board.mark([clue.cell], "clue");
    if (step.clues.length <= words.LETTERS.length) board.label(clue.cell, words.LETTERS[index]);
  });
  board.mark(step.mines, "mine");
  board.mark(step.safe, "safe");
  board.scrollTo(step.safe[0] ?? step.mines[0]);

  stepsShown += 1;
  const progress = steps.length > 1 ? `Step ${stepsShown} of ${steps.length}. ` : "";
  say(progress + words.describeStep(step));
  byId("hint").textContent = stepsShown < steps.length ? "Next" : "Hint";
}

// ---- The review ----

function showPositionAfter(moveCount) {
  const view = new Uint8Array(options.rows * options.cols).fill(HIDDEN);
  for (const { row, col, code } of moves.slice(0, moveCount).flat()) {
    view[row * options.cols + col] = code;
  }
  board.clearMarks();
  board.show(view);
}

function addToReview(text, onClick) {
  const button = document.createElement("button");
  button.textContent = text;
  button.onclick = onClick;
  byId("moves").append(button);
}

async function showEnd() {
  const won = document.body.dataset.status === "won";
  say(won ? "You cleared the board!" : "That was a mine.");
  const truth = await game.call("board");
  board.showMines(truth);

  const judgements = await game.call("review");
  byId("summary").textContent = words.describeReview(judgements);
  byId("moves").replaceChildren();
  judgements.forEach((judgement, index) => {
    if (!MOVES_TO_REVIEW.includes(judgement.verdict)) return;
    addToReview(`Move ${index + 1}. ${words.describeJudgement(judgement)}`, () => {
      showPositionAfter(index);
      board.mark([judgement], judgement.verdict === "blunder" ? "mine" : "guess");
      board.scrollTo(judgement);
    });
  });
  if (byId("moves").hasChildNodes()) {
    addToReview("Back to the end of the game", () => {
      showPositionAfter(moves.length);
      board.showMines(truth);
    });
  }
  byId("review").hidden = false;
}

// ---- The controls ----

byId("settings").onchange = startFromForm;
byId("new-game").onclick = startFromForm;
byId("hint").onclick = () => enqueue(showHint);
byId("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    say(dealt ? "Copied. The link opens this board." : "Copied. Open a cell to fix the board.");
  } catch {
    say(`Copy this link: ${location.href}`);
  }
};

try {
  const link = readLink();
  startGame(link.options, link.start);
} catch (error) {
  sayError(error);
}
