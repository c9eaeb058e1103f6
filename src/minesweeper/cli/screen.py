"""Drawing a numbered grid in a terminal."""

import contextlib
import os
import shutil
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms

_SYMBOLS = " 12345678X?F*"  # by cell code, and then a mine that was hit
_COLOURS = ("0", "94", "32", "91", "35", "31", "36", "1", "90", "1;91", "2", "1;33", "1;41")


def draw(cells: NDArray[np.uint8], *, hit: NDArray[np.bool_] | bool = False) -> str:
    """Return a board or a view in the roomiest layout that fits the terminal."""
    rows, cols = cells.shape
    margin, digits = len(str(rows - 1)), len(str(cols - 1))
    room = shutil.get_terminal_size().columns - margin
    layouts = [(" | ", digits), (" | ", 1), (" ", digits), (" ", 1)]
    fitting = [(gap, width) for gap, width in layouts if cols * (len(gap) + width) <= room]
    gap, width = fitting[0] if fitting else layouts[-1]

    def line(label: object, texts: Sequence[str]) -> str:
        return gap.join([f"{label:>{margin}}", *texts])

    # Column numbers that are wider than a cell are written downwards.
    numbers = [f"{col:>{digits}}" for col in range(cols)]
    lines = [line("", [n[i : i + width] for n in numbers]) for i in range(0, digits, width)]
    lines.append("-" * len(lines[0]))
    tiles = np.array([_paint(f"{symbol:>{width}}", code) for code, symbol in enumerate(_SYMBOLS)])
    shown = np.where(hit, tiles[-1], tiles[cells])
    lines += [line(row, texts) for row, texts in enumerate(shown.tolist())]
    return "\n".join(lines)


def advice(hint: ms.Hint, view: NDArray[np.uint8], mines: int) -> str:
    """Name a cell to open. Of the safe cells, it is one that is easiest to explain."""
    steps = []
    with contextlib.suppress(ms.TooHardError):  # the hint stands without its reasons
        steps = ms.explain(view, mines)
    if steps and hint[:2] not in steps[-1].safe:
        hint = ms.Hint(*min(steps[-1].safe, key=lambda cell: view[cell] == ms.FLAG), risk=0)
    return "\n  ".join([_describe(hint, view), *map(str, steps)])


def _describe(hint: ms.Hint, view: NDArray[np.uint8]) -> str:
    bound = "less than " if hint.risk < 0.001 else "more than " if hint.risk > 0.999 else ""
    shown = min(max(hint.risk, 0.001), 0.999)  # 0.0% would read as certain
    risk = f"has {bound}a {shown:.1%} chance of a mine" if hint.risk else "is safe"
    unflag = " Take its flag away first." if view[hint.row, hint.col] == ms.FLAG else ""
    return f"row {hint.row}, column {hint.col} {risk}.{unflag}"


def _paint(text: str, code: int) -> str:
    # Windows' classic console prints escape codes as text. Its successor sets WT_SESSION.
    classic = os.name == "nt" and "WT_SESSION" not in os.environ
    terminal = os.environ.get("TERM", "dumb" if classic else "")
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and terminal != "dumb":
        return f"\x1b[{_COLOURS[code]}m{text}\x1b[0m"
    return text
