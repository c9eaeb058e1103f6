// Sentences for the engine's hints and judgements.

/** The letters of a step's clues. A step with more clues than these is only summed up. */
export const LETTERS = "ABC";

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function percent(risk) {
  if (risk > 0 && risk < 0.01) return "under 1%";
  if (risk < 1 && risk > 0.99) return "over 99%";
  return `${Math.round(100 * risk)}%`;
}

function describeClue({ cell, mines, undecided }, index) {
  const subject = cell ? `Clue ${LETTERS[index]}` : "The whole board";
  if (mines === 0) return `${subject} already has all its mines.`;
  return `${subject} has ${count(mines, "mine")} left in ${count(undecided.length, "cell")}.`;
}

export function describeStep({ safe, mines, clues }) {
  const findings = [];
  if (mines.length === 1) findings.push("the red cell is a mine");
  if (mines.length > 1) findings.push("the red cells are mines");
  if (safe.length === 1) findings.push("the green cell is safe");
  if (safe.length > 1) findings.push("the green cells are safe");
  const finding = findings.join(" and ");

  if (clues.length > LETTERS.length) {
    const total = clues.some((clue) => !clue.cell) ? " and the total of mines" : "";
    return `The ringed numbers${total} can only be met if ${finding}.`;
  }
  const link = clues.length === 1 ? "So" : "That only works if";
  return `${clues.map(describeClue).join(" ")} ${link} ${finding}.`;
}

export function describeHint({ risk }) {
  if (risk === 0) return "The green cell is safe.";
  return `No cell is certain. The best guess is the yellow one, with a risk of ${percent(risk)}.`;
}

export function describeJudgement({ verdict, risk, leastRisk }) {
  if (verdict === "blunder") return "A blunder: this cell was certainly a mine.";
  if (verdict === "needless guess") {
    return `A needless guess, with a risk of ${percent(risk)}. Another cell was certainly safe.`;
  }
  return `A forced guess, with a risk of ${percent(risk)}. The least was ${percent(leastRisk)}.`;
}

export function describeReview(judgements) {
  const opening = judgements.filter(({ kind }) => kind !== "flag");
  const proven = opening.filter(({ verdict }) => verdict === "proven");
  return `Certainly safe: ${proven.length} of your ${count(opening.length, "move")}.`;
}
