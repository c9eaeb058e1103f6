"""Print each hidden cell's chance of a mine, the best move, and why it is safe."""

import argparse
import json
import math
import sys
import warnings

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._render.text import heading, numbered_rows
from minesweeper.cli import advice, options, positions

_NO_TOTAL = "The total of mines is taken as unknown. If you know it, give --mines."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a position or a saved game, in any known format; - for stdin")
    options.add_symbols_option(parser)
    parser.add_argument("--mines", type=int, help="the total, if the file does not state it")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    file = sys.stdin.buffer if args.file == "-" else args.file
    position = positions.load(file, dict(args.symbols or ()), args.mines)
    if isinstance(position, ms.Game) and position.status == ms.Status.LOST:
        warnings.warn("this game is already lost", stacklevel=1)
    view = position.view
    hint = position.hint()
    try:
        risks = position.probabilities()
    except ValueError as error:  # `hint` took the position, so the game's rule is the cause
        warnings.warn(str(error), stacklevel=1)
        risks = None
    if args.json:
        print(_as_json(position.mines, risks, hint))
        return
    if position.mines is None:
        print(advice.wrap(_NO_TOTAL), end="\n\n")
    if risks is not None:
        print(f"{_table(view, risks)}\n")
    if hint is None:
        print("Nothing is left to open.")
        return
    hint, steps = advice.explained(hint, position)
    print(advice.wrap(f"Best move: {advice.describe(hint, view)}"))
    for step in steps:
        print(advice.wrap(f"  {step}"))


def _as_json(mines: int | None, risks: NDArray[np.float64] | None, hint: ms.Hint | None) -> str:
    best = None
    if hint is not None:
        risk = None if math.isnan(hint.risk) else hint.risk  # JSON has no NaN
        best = {"row": hint.row, "col": hint.col, "risk": risk}
    grid = None if risks is None else risks.tolist()
    return json.dumps({"mines": mines, "probabilities": grid, "hint": best})


def _table(view: NDArray[np.uint8], risks: NDArray[np.float64]) -> str:
    """Only certainty shows as 0% or 100%."""
    texts = np.char.mod("%.0f%%", 100 * risks).astype("U4")
    texts[(risks > 0) & (texts == "0%")] = "<1%"
    texts[(risks < 1) & (texts == "100%")] = ">99%"
    closed = (view == ms.HIDDEN) | (view == ms.FLAG)
    symbols = np.array(list(".12345678X??~o"))  # by cell code
    texts = np.where(closed, texts, symbols[view])
    rows, cols = view.shape
    margin, width = max(4, len(str(rows - 1))), max(4, len(str(cols - 1)))
    tiles = np.char.rjust(texts, width)
    return "\n".join(heading(cols, margin, width) + numbered_rows(tiles, margin))
