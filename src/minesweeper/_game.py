"""`Game`: the compiled moves, plus files, pickles and reprs."""

import copy
from typing import Any, Self

from minesweeper import _state
from minesweeper._core import CompiledGame, claim_moves
from minesweeper._files import saved_games
from minesweeper._files.storage import File
from minesweeper._render.image import encode_png, render_image
from minesweeper._render.text import print_out
from minesweeper._values import public

_REPR_SIDE = 40
_PICTURE_SIDE = 1200


@public
class Game(CompiledGame):
    """One game. The mines are laid at the first reveal, from `seed` and `index`.

    `first_click` is "safe" (no mine on the first cell), "opening" (nor around it) or "any".
    `rule` is "cascade" (zeros open outward), "local" (a reveal opens only cells beside it) or
    "single" (a reveal opens one cell).
    `no_guess` deals a board that deduction alone can clear, and implies "opening".
    So does `difficulty`, which deals a board of that `grade`, or of one in (lowest, highest).
    Each mine that is opened costs one of the `lives`, and the game is lost with the last.
    `start` lays the mines at once and opens that (row, col), so a seed gives everyone one board.
    """

    __slots__ = ("__weakref__",)  # without a __dict__, Python finds a method faster

    def save(self, file: File) -> None:
        """Write the game as JSON, history included. A path is replaced in one step."""
        saved_games.save(self, file)

    @classmethod
    def load(cls, file: File, *, max_cells: int = 2**24) -> Self:
        """Return a saved game. A damaged file, or one past `max_cells`, raises a ValueError."""
        game = cls.__new__(cls)
        saved_games.load(game, file, max_cells)
        return game

    def copy(self, *, history: bool = True) -> Self:
        """Return an independent game. Without history, its moves start from the present view."""
        twin = self._copy(type(self), history)
        if type(self) is not Game:
            _state.add(twin, _state.added(self))
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        memo[id(self)] = twin = self.copy()
        _state.add(twin, copy.deepcopy(_state.added(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _state.reduce(self, _state.describe(self))

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        _state.restore(self, state[0])
        _state.add(self, state[1])

    def __repr__(self) -> str:
        """Only what the player may see. The seed would give the mines away."""
        corner = self.view[:_REPR_SIDE, :_REPR_SIDE]
        more = "\n..." if corner.shape != self.view.shape else ""
        size = f"{self.rows}x{self.cols}, mines={self.mines}"
        heading = f"<{type(self).__name__} {size}: {self.status.name.lower()}>"
        return f"{heading}\n{print_out(corner, self.geometry)}{more}"

    def _repr_png_(self) -> bytes | None:
        """The picture that Jupyter shows, unless the board is too large for one."""
        cell_size = min(24, _PICTURE_SIDE // max(self.rows, self.cols))
        if not cell_size:
            return None
        return encode_png(render_image(self.view, cell_size=cell_size))


claim_moves(Game)
