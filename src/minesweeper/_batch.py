"""`Batch`: the compiled steps, plus copies, pickles and a repr."""

from typing import Any, Self, SupportsIndex

import numpy as np

from minesweeper import _state
from minesweeper._core import CompiledBatch
from minesweeper._game import Game
from minesweeper._values import HIDDEN, public

_FORMAT = "minesweeper-batch"
_ARRAYS = {"indices": "<u8", "boards": "u1", "views": "u1", "loaded": "?"}  # stored as bytes


@public
class Batch(CompiledBatch):
    """`size` games that one call steps together, with no flags or undo.

    The k-th game in a slot equals the `Game` of index `index + k * size + slot`. A batch never
    resets by itself. `threads` is an upper limit, and None means every core.
    """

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
        header = {"format": _FORMAT, "version": _state.VERSION, "shape": state["views"].shape}
        for name in _ARRAYS:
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
        if loaded is None or not loaded.any():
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
        return f"<{type(self).__name__} of {size} games, {rows}x{cols}>"
