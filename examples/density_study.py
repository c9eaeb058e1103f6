"""Plot how the win rate and the guesses change with the density of mines. Needs matplotlib.

python density_study.py --games 2000 --output density.png
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import minesweeper as ms

SIDE = 12
GEOMETRIES = {
    "squares": ms.Geometry(SIDE, SIDE),
    "hexagons": ms.Geometry(SIDE, SIDE, neighbors="hex"),
}
MINES = range(8, 45, 4)


def study(games: int) -> Figure:
    """Return a figure with a curve for each geometry, in each of two plots."""
    figure = Figure(figsize=(9, 4), layout="constrained")
    wins, guesses = figure.subplots(1, 2)
    densities = [100 * mines / SIDE**2 for mines in MINES]
    for name, geometry in GEOMETRIES.items():
        results = [
            ms.simulate(mines=mines, geometry=geometry, games=games, seed=1, outcomes=True)
            for mines in MINES
        ]
        low, high = np.transpose([result.interval for result in results])
        wins.plot(densities, [result.win_rate for result in results], "o-", label=name)
        wins.fill_between(densities, low, high, alpha=0.2)
        guesses.plot(densities, [result.guesses.mean() for result in results], "o-")
    wins.set(xlabel="mines (% of cells)", ylabel="win rate, with its 95% interval")
    guesses.set(xlabel="mines (% of cells)", ylabel="guesses per game, until it ends")
    wins.legend()
    return figure


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="for each point")
    parser.add_argument("--output", type=Path, default="density.png")
    args = parser.parse_args()
    if args.games < 1:
        parser.error(f"--games must be at least 1, got {args.games}")
    if not args.output.parent.is_dir():
        parser.error(f"there is no folder {args.output.parent}")
    study(args.games).savefig(args.output)
    print(f"Wrote {args.output}")
