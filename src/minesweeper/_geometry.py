"""`Geometry`: the compiled table, plus comparison, pickles and a repr."""

from typing import Any

import numpy as np

from minesweeper._core import CompiledGeometry
from minesweeper._values import public


@public
class Geometry(CompiledGeometry):
    """Which cells are neighbours, and which are holes. It never changes.

    Geometry(rows, cols, *, neighbors="king", wrap=False, holes=None)

    `neighbors` is "king", "cross", "knight", "hex" (odd rows sit half a cell to the right), a list
    of (d_row, d_col), or a (rows, cols, k) table of cell numbers with -1 for none. `wrap` joins the
    opposite edges, and a pair of bools makes a cylinder. `holes` is a bool mask.
    """

    __slots__ = ()

    def _arguments(self) -> dict[str, Any]:
        """Those beside the size, made of JSON's types alone."""
        neighbors = (
            self.neighbors if isinstance(self.neighbors, str) else np.array(self.neighbors).tolist()
        )
        holes = None if self.holes is None else self.holes.astype(int).tolist()
        return {"neighbors": neighbors, "wrap": list(self.wrap), "holes": holes}

    def __getnewargs_ex__(self) -> tuple[tuple[int, int], dict[str, Any]]:
        return (self.rows, self.cols), self._arguments()

    def __getstate__(self) -> Any:
        return getattr(self, "__dict__", None)

    def __deepcopy__(self, memo: object) -> "Geometry":
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Geometry):
            return NotImplemented
        return all(
            np.array_equal(getattr(self, name), getattr(other, name))
            for name in ("rows", "cols", "wrap", "neighbors", "holes")
        )

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, self.wrap))

    def __repr__(self) -> str:
        neighbors = "<table>" if isinstance(self.neighbors, np.ndarray) else repr(self.neighbors)
        holes = "" if self.holes is None else f", holes=<{self.holes.sum()} cells>"
        return f"Geometry({self.rows}, {self.cols}, neighbors={neighbors}, wrap={self.wrap}{holes})"
