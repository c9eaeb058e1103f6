"""`Batch`: the compiled steps, plus copies, pickles and a repr."""

from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from minesweeper import _state
from minesweeper._core import CompiledBatch
from minesweeper._game import Game
from minesweeper._geometry import Geometry
from minesweeper._values import HIDDEN, public, yielding

_FORMAT = "minesweeper-batch"
_ARRAYS = {"indices": "<u8", "boards": "u1", "views": "u1", "loaded": "?"}  # stored as bytes


@public
class Batch(CompiledBatch):
    """`size` games that one call steps together, with no flags or undo.

    Batch(size, rows, cols, mines, *, seed=None, index=0, first_click="safe", rule="cascade",
          no_guess=False, threads=1, geometry=None, difficulty=None)

    The k-th game in a slot equals the `Game` of index `index + k * size + slot`. A batch never
    resets by itself. `threads` is an upper limit, and None means every core.
    """

    @yielding
    def rows(self) -> int:
        """The boards' height."""
        return int(super().views.shape[1])

    @yielding
    def cols(self) -> int:
        """The boards' width."""
        return int(super().views.shape[2])

    @yielding
    def mines(self) -> NDArray[np.int32]:
        """Each game's number of mines."""
        return self._counts(safe=False)

    @yielding
    def safe_left(self) -> NDArray[np.int32]:
        """Each game's safe cells still to open."""
        return self._counts(safe=True)

    @yielding
    def geometry(self) -> Geometry | None:
        """The geometry, or None for the classic board."""
        return self._geometry()

    def game(self, slot: SupportsIndex) -> Game:
        """Return one slot as an independent game, with no history."""
        return self._game(Game, slot)

    def copy(self) -> Self:
        """Return an independent batch."""
        twin = CompiledBatch._copy(self)
        _state.add(twin, _state.added(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._snapshot()
        if not state["loaded"].any():
            del state["loaded"]
        for optional in "geometry", "difficulty":
            if state[optional] is None:
                del state[optional]
        header = {
            "format": _FORMAT,
            "version": _state.version_of(state),
            "shape": state["views"].shape,
        }
        for name in state.keys() & _ARRAYS:
            state[name] = np.asarray(state[name], _ARRAYS[name]).tobytes()
        return _state.reduce(self, header | state)

    def __setstate__(self, pickled: tuple[dict[str, Any], dict[str, Any]]) -> None:
        state, attributes = pickled
        _state.check_header(state, _FORMAT)
        state = state | {
            name: np.frombuffer(state[name], _ARRAYS[name]) for name in state.keys() & _ARRAYS
        }
        shape, loaded = state.pop("shape"), state.pop("loaded", None)
        del state["format"], state["version"]
        grids: dict[str, Any] = {name: state[name].reshape(shape) for name in ("boards", "views")}
        if loaded is None:
            self._resume(**state | grids)
        else:
            dealt: dict[str, Any] = {
                name: np.where(
                    loaded[:, None, None], np.maximum(grids["boards"], HIDDEN), grids[name]
                )
                for name in grids
            }
            self._resume(**state | dealt)
            CompiledBatch.load(self, grids["boards"][loaded], grids["views"][loaded], slots=loaded)
        _state.add(self, attributes)

    def __repr__(self) -> str:
        size, rows, cols = self.views.shape
        return f"<{type(self).__name__} of {size} games, {rows}x{cols}, seed={self.seed}>"
