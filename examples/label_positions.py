"""Label a million Expert positions with each cell's exact chance of a mine.

The positions come from games that always click a cell of lowest risk, so the labels drive the play.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap
from tqdm import tqdm

import minesweeper as ms

GAMES = 1024


def label(views: np.ndarray, risks: np.ndarray, threads: int | None) -> None:
    """Fill both arrays."""
    batch = ms.Batch(GAMES, *ms.EXPERT, seed=1, first_click="opening", threads=threads)
    actions = np.random.default_rng(1).integers(0, batch.rows * batch.cols, GAMES)
    first_clicks = actions.copy()
    with tqdm(total=len(views), unit="position", unit_scale=True) as bar:
        for first in range(0, len(views), GAMES):
            ended = batch.step(actions)[1] != ms.Status.PLAYING
            batch.reset(ended)
            batch.step(first_clicks, where=ended)
            count = min(GAMES, len(views) - first)
            views[first : first + count] = seen = batch.views[:count]
            chances = ms.probabilities(
                seen, ms.EXPERT.mines, out=risks[first : first + count], threads=threads
            )
            actions[:count] = (chances + (seen != ms.HIDDEN)).reshape(count, -1).argmin(axis=1)
            bar.update(count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1_000_000)
    parser.add_argument("--threads", type=int, help="(default: every core)")
    parser.add_argument("--output", type=Path, help="a folder for views.npy and risks.npy (2.4 GB)")
    parser.add_argument("--force", action="store_true", help="replace those files if they exist")
    args = parser.parse_args()
    shape = args.positions, ms.EXPERT.rows, ms.EXPERT.cols
    if args.output:
        for path in args.output / "views.npy", args.output / "risks.npy":
            if path.exists() and not args.force:
                parser.error(f"{path} already exists: add --force to replace it")
        args.output.mkdir(parents=True, exist_ok=True)
    arrays = [
        open_memmap(args.output / f"{name}.npy", "w+", dtype, shape)
        if args.output
        else np.empty(shape, dtype)
        for name, dtype in [("views", np.uint8), ("risks", np.float32)]
    ]
    start = time.perf_counter()
    label(*arrays, args.threads)
    print(f"{args.positions:,} positions in {time.perf_counter() - start:.1f} s")
