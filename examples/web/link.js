// The page's address holds all that decides a board: the options, the seed and the first click.

const MAX_SIDE = 100; // the page draws every cell, which is slow on larger boards

export function randomSeed() {
  return BigInt(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** Returns { options, start }, where `start` is the first click or null. Game checks the rest. */
export function readLink() {
  const query = new URLSearchParams(location.search);

  function digits(name, fallback) {
    const text = query.get(name) ?? String(fallback);
    if (!/^\d{1,20}$/.test(text)) {
      throw new Error(`the link's ${name} must be a whole number, not "${text.slice(0, 40)}"`);
    }
    return text;
  }

  const options = {
    shape: query.get("shape") ?? "squares",
    rows: Number(digits("rows", 9)),
    cols: Number(digits("cols", 9)),
    mines: Number(digits("mines", 10)),
    difficulty: query.get("difficulty") ?? "easy",
    seed: BigInt(digits("seed", randomSeed())),
  };
  if (Math.max(options.rows, options.cols) > MAX_SIDE) {
    throw new Error(`this page draws at most ${MAX_SIDE} rows and columns`);
  }
  if (!query.has("row") && !query.has("col")) return { options, start: null };
  return { options, start: { row: Number(digits("row", "")), col: Number(digits("col", "")) } };
}

export function writeLink(options, start) {
  history.replaceState(null, "", `?${new URLSearchParams({ ...options, ...start })}`);
}
