"""What `solve` reads: a saved game, or a position with no game around it."""

import contextlib
import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._files import storage

_MAX_CELLS = 2**24


class Position(NamedTuple):
    """A view and its total of mines, if that is known. They advise as a `Game` does."""

    view: NDArray[np.uint8]
    mines: int | None

    def hint(self) -> ms.Hint | None:
        """Return the best cell to open. Without the total, that is one of the lowest risk."""
        if self.mines is not None:
            return ms.hint(self.view, self.mines)
        risks = self.probabilities()
        closed = (self.view == ms.HIDDEN) | (self.view == ms.FLAG)
        least = risks.min(where=closed, initial=1)
        if least == 1:
            return None
        safest = closed & (risks == least)
        unflagged = safest & (self.view == ms.HIDDEN)
        row, col = np.argwhere(unflagged if unflagged.any() else safest)[0].tolist()
        return ms.Hint(row, col, float(least))

    def probabilities(self) -> NDArray[np.float64]:
        """Return each cell's chance of a mine."""
        return ms.probabilities(self.view, self.mines)

    def explain(self) -> list[ms.Step]:
        """Return the steps that prove some cell safe."""
        return ms.explain(self.view, self.mines)


def load(file: storage.File, symbols: dict[str, str], mines: int | None) -> ms.Game | Position:
    """Return the game in a file, or else its position. `mines` replaces the file's total."""
    content = _in_memory(file)
    with contextlib.suppress(ValueError):  # `load_position` will say what is wrong, if anything
        game = ms.Game.load(content)
        return game if mines in (None, game.mines) else Position(game.view, mines)
    content.seek(0)
    view, stated = ms.load_position(content, symbols=symbols)
    return Position(view, stated if mines is None else mines)


def _in_memory(file: storage.File) -> io.BytesIO:
    """A pipe can be read only once."""
    with storage.blaming(file):
        content = io.BytesIO(storage.read(file, _MAX_CELLS))
    content.name = storage.name_of(file)  # for error messages
    return content
