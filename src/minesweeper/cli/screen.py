"""Drawing a numbered grid in a terminal."""

import os
import shutil
import sys

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._render.text import heading, numbered_rows

# The cell codes, and then three marks that only the screen has.
_SYMBOLS = " 12345678X?F~o*!@"
_HIT, _WRONG_FLAG, _HINTED = map(_SYMBOLS.index, "*!@")
# The ANSI colour of each symbol.
_NUMBER_COLOURS = ("0", "94", "32", "91", "35", "31", "36", "1", "90")
_COLOURS = (*_NUMBER_COLOURS, "1;91", "2", "1;33", "0", "0", "1;41", "30;43", "30;42")


def position(game: ms.Game, hinted: tuple[int, int] | None = None) -> str:
    """Return what the player may see."""
    cells = np.array(game.view)
    if game.status == ms.Status.LOST:
        cells[cells == ms.MINE] = _HIT
    if hinted:
        cells[hinted] = _HINTED
    return draw(cells)


def solution(game: ms.Game) -> str:
    """Return the whole board, with the player's mistakes marked."""
    cells = np.array(game.board)
    wrong_flags = (game.view == ms.FLAG) & (cells != ms.MINE)
    cells[game.view == ms.MINE] = _HIT
    cells[wrong_flags] = _WRONG_FLAG
    legend = "\n\nA ! marks a flag that was wrong." if wrong_flags.any() else ""
    return draw(cells) + legend


def draw(cells: NDArray[np.uint8]) -> str:
    """Return a board or a view in the roomiest style that fits the terminal."""
    rows, cols = cells.shape
    margin, digits = len(str(rows - 1)), len(str(cols - 1))
    room = shutil.get_terminal_size().columns - margin
    # Each style is the gap between two cells, and a cell's width.
    styles = [(" | ", digits), (" | ", 1), (" ", digits), (" ", 1)]
    fitting = [(gap, width) for gap, width in styles if cols * (len(gap) + width) <= room]
    gap, width = fitting[0] if fitting else styles[-1]

    lines = heading(cols, margin, width, gap)
    lines.append("-" * len(lines[0]))
    tiles = np.array([_paint(f"{symbol:>{width}}", code) for code, symbol in enumerate(_SYMBOLS)])
    lines += numbered_rows(tiles[cells], margin, gap)
    return "\n".join(lines)


def _paint(text: str, code: int) -> str:
    # Windows' classic console prints escape codes as text. Its successor sets WT_SESSION.
    classic = os.name == "nt" and "WT_SESSION" not in os.environ
    terminal = os.environ.get("TERM", "dumb" if classic else "")
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and terminal != "dumb":
        return f"\x1b[{_COLOURS[code]}m{text}\x1b[0m"
    return text
