"""`Game`: the compiled moves, plus copies, pickles and reprs."""

from __future__ import annotations

from typing import Any, Self

from minesweeper import _state
from minesweeper._moves import CompiledGame
from minesweeper._text import render_text

_REPR_SIDE = 40


class Game(CompiledGame):
    """One game. The mines are laid at the first reveal, from `seed` and `index`.

    `first_click` is "safe" (no mine on the first cell), "opening" (nor around it) or "any".
    `rule` is "cascade" (zeros open outward) or "local" (a reveal opens only cells beside it).
    `no_guess` deals a board that deduction alone can clear, and implies "opening".
    """

    __module__ = "minesweeper"  # pickles name the public home, so that files can move

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        import copy

        memo[id(self)] = twin = self.copy()
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _state.reduce(self, _state.describe(self))

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        _state.restore(self, state[0])
        vars(self).update(state[1])

    def __repr__(self) -> str:
        corner = self.view[:_REPR_SIDE, :_REPR_SIDE]
        more = "\n..." if corner.shape != self.view.shape else ""
        return f"<{self._caption()}>\n{render_text(corner)}{more}"

    def _caption(self) -> str:
        return (
            f"{type(self).__name__} {self.rows}x{self.cols}, mines={self.mines}, "
            f"seed={self.seed}, index={self.index}: {self.status.name.lower()}"
        )
