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
    """One game. Its mines are laid at the first reveal, on the board that `generate` would give.

    - `rows`, `cols`, `mines`: give all three, or none for `BEGINNER`.
    - `seed`, `index`: a seed names a series of boards, and the index picks one. Without a seed, a
      random one is drawn.
    - `first_click`: "safe" keeps mines off the first cell opened, "opening" also keeps them off its
      neighbours, and "any" protects nothing.
    - `rule`: with "cascade", zeros open outward. With "local", a reveal opens only cells beside it.
      With "single", it opens one cell.
    - `no_guess`, `difficulty`: deal a board that logic alone can clear, as in `generate`. Both
      imply "opening".
    - `lives`: each mine that is opened costs a life, and the game is lost with the last.
    - `start`: a (row, col) that the game opens by itself, so that a seed gives every player the
      same board. This is not a move, and cannot be undone. It does not go with "any".

    A game can be pickled and copied. To add attributes of your own, make a subclass.

    >>> game = ms.Game(*ms.BEGINNER, seed=1, no_guess=True)
    >>> while game.status == ms.Status.PLAYING:
    ...     row, col, risk = game.hint()
    ...     opened = game.reveal(row, col)
    >>> game.status
    <Status.WON: 1>
    """

    __slots__ = ("__weakref__",)  # without a __dict__, Python finds a method faster

    def save(self, file: File) -> None:
        """Write the game and its moves as JSON, to a path or a file object.

        If writing to a path fails, the old file stays whole.
        """
        saved_games.save(self, file)

    @classmethod
    def load(cls, file: File, *, max_cells: int = 2**24) -> Self:
        """Read a game that `save` wrote.

        A damaged file is a ValueError, and so is a file too large for `max_cells`.
        """
        game = cls.__new__(cls)
        saved_games.load(game, file, max_cells)
        return game

    def copy(self, *, history: bool = True) -> Self:
        """Return an independent game.

        With `history=False` the copy has no moves to undo, and starts from the present view.
        """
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
