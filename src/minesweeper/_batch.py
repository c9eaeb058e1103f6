"""`Batch`: the compiled steps, plus pickles and a repr."""

from typing import Any

import numpy as np

from minesweeper import _state
from minesweeper._core import CompiledBatch
from minesweeper._values import public

_FORMAT = "minesweeper-batch"
_VERSION = 1
_ARRAYS = {"indices": "<u8", "boards": "u1", "views": "u1"}  # as bytes, which any NumPy reads


@public
class Batch(CompiledBatch):
    """`size` games that one call steps together, with no flags or undo.

    Batch(size, rows, cols, mines, *, seed=None, index=0, first_click="safe", rule="cascade",
          no_guess=False, threads=1)

    The k-th game in a slot equals the `Game` of index `index + k * size + slot`. A batch never
    resets by itself. `threads` is an upper limit, and None means every core.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._snapshot()
        header = {"format": _FORMAT, "version": _VERSION, "shape": state["views"].shape}
        arrays = {name: np.asarray(state[name], kind).tobytes() for name, kind in _ARRAYS.items()}
        return _state.reduce(self, header | state | arrays)

    def __setstate__(self, pickled: tuple[dict[str, Any], dict[str, Any]]) -> None:
        state, attributes = pickled
        _state.check_header(state, _FORMAT, _VERSION)
        state = state | {name: np.frombuffer(state[name], kind) for name, kind in _ARRAYS.items()}
        shape = state.pop("shape")
        del state["format"], state["version"]
        self._resume(**state | {name: state[name].reshape(shape) for name in ("boards", "views")})
        _state.add(self, attributes)

    def __repr__(self) -> str:
        size, rows, cols = self.views.shape
        return f"<{type(self).__name__} of {size} games, {rows}x{cols}, seed={self.seed}>"
