"""What a reader is asked for, and what it finds."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from minesweeper._files.storage import ContentError, check_cells
from minesweeper._values import Cells

_OURS = "012345678*?F."
_EMOJI_STYLE = "\ufe0f"  # which some writers add and others leave out


class Reading(NamedTuple):
    """A board or a view, with the total of mines if it is stated, and any cause for a warning."""

    cells: Cells
    mines: int | None = None
    doubt: str | None = None
    fits: bool = True  # a view's numbers are possible


class Request:
    """The arguments of a call that loads."""

    def __init__(self, position: bool, max_cells: int, symbols: Mapping[str, str] | None) -> None:
        self.position, self.max_cells = position, max_cells
        if symbols is not None and not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must be a dict, such as {{'x': '?'}}, got {symbols!r:.40}")
        self.symbols = {}
        for theirs, ours in (symbols or {}).items():
            if not isinstance(theirs, str) or not isinstance(ours, str):
                raise TypeError(f"symbols must map text to text, got {theirs!r:.40}: {ours!r:.40}")
            if len(ours) != 1 or ours not in _OURS or not theirs.strip(f"\n\r{_EMOJI_STYLE}"):
                raise ValueError(
                    f"symbols must map each to one of {_OURS}, got {theirs!r:.40}: {ours!r:.40}"
                )
            self.symbols[theirs.replace(_EMOJI_STYLE, "")] = ours

    def check(self, cells: int, line: int | None = None) -> None:
        """Refuse a size before any memory is spent on it."""
        check_cells(cells, self.max_cells, line)

    def board(self, board: Cells, line: int | None = None) -> Reading:
        """Return the reading of a format that holds only boards."""
        self.check(board.size, line)
        if self.position:
            raise ContentError("it holds a board, not a position", line)
        return Reading(board)

    def respell(self, text: str) -> str:
        """Return the text in our symbols, and out of any spoiler marks."""
        if not self.symbols:
            return text
        text = text.replace(_EMOJI_STYLE, "")
        if max(map(len, self.symbols)) == 1:
            text = text.translate(str.maketrans(self.symbols))
        else:
            theirs = "|".join(map(re.escape, sorted(self.symbols, key=len, reverse=True)))
            text = re.sub(theirs, lambda found: self.symbols[found[0]], text)
        return re.sub(r"\|\| ?(\S) ?\|\|", r"\1", text) if "||" in text else text
