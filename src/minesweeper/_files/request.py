"""What a reader is asked for, what it finds, and how it refuses."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from minesweeper._core import checked_positive
from minesweeper._values import Cells

_OURS = "012345678*?F."
EMOJI_STYLE = "\ufe0f"  # which some writers add and others leave out


class Stage(IntEnum):
    """How far a reading of a text got. If all fail, the error of the furthest is raised."""

    SPLIT = 0
    FIT = 1
    TOO_LARGE = 2


class ContentError(ValueError):
    """What is wrong in a file, and on which line if it has lines."""

    def __init__(self, cause: str, line: int | None = None, stage: Stage = Stage.SPLIT) -> None:
        super().__init__(cause)
        self.line, self.stage = line, stage


class Reading(NamedTuple):
    """A board or a view, with the total of mines if the file states it."""

    cells: Cells
    mines: int | None = None


class Request:
    """The arguments of a call that loads."""

    def __init__(self, position: bool, max_cells: int, symbols: Mapping[str, str] | None) -> None:
        self.position, self.max_cells = position, checked_positive(max_cells, "max_cells")
        if symbols is not None and not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must be a dict, such as {{'x': '?'}}, got {symbols!r:.40}")
        self.symbols: dict[str, str] = {}
        for theirs, ours in (symbols or {}).items():
            given = f"{theirs!r:.40}: {ours!r:.40}"
            if not isinstance(theirs, str) or not isinstance(ours, str):
                raise TypeError(f"symbols must map text to text, got {given}")
            if len(ours) != 1 or ours not in _OURS or "\n" in theirs or theirs == EMOJI_STYLE:
                raise ValueError(f"symbols must map each to one of {_OURS}, got {given}")
            self.symbols[theirs.replace(EMOJI_STYLE, "")] = ours
        longest_first = sorted(filter(None, self.symbols), key=len, reverse=True)
        self._theirs = re.compile("|".join(map(re.escape, longest_first)))

    def respell(self, line: str) -> str:
        """Return a line in our symbols."""
        if not self._theirs.pattern:
            return line
        return self._theirs.sub(lambda found: self.symbols[found[0]], line)

    def check(self, cells: int, line: int | None = None) -> None:
        """Refuse a size before any memory is spent on it."""
        if cells > self.max_cells:
            cause = f"it has at least {cells} cells, more than max_cells={self.max_cells}"
            raise ContentError(cause, line, Stage.TOO_LARGE)

    def board(self, board: Cells, line: int | None = None) -> Reading:
        """Return the reading of a format that holds only boards."""
        self.check(board.size, line)
        if self.position:
            raise ContentError("it holds a board, not a position", line)
        return Reading(board)


def several_grids(count: int) -> ContentError:
    """Return the error for a call that reads one grid."""
    return ContentError(f"it holds {count} grids: load_boards reads them all")
