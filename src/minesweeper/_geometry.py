"""`Geometry`: the compiled table, plus comparison, pickles and a repr."""

from typing import Any

import numpy as np

from minesweeper._core import CompiledGeometry
from minesweeper._values import public


@public
class Geometry(CompiledGeometry):
    """Which cells are neighbours, and which are holes. It never changes.

    `neighbors` is "king", "cross", "knight", "hex" (odd rows sit half a cell to the right), a list
    of (d_row, d_col), or a (rows, cols, k) table of cell numbers with -1 for none. `wrap` joins the
    opposite edges, and a pair of bools makes a cylinder. `holes` is a bool mask.
    """

    __slots__ = ()

    def __getnewargs_ex__(self) -> tuple[tuple[int, int], dict[str, Any]]:
        keywords = {"neighbors": self.neighbors, "wrap": self.wrap, "holes": self.holes}
        return (self.rows, self.cols), keywords

    def __getstate__(self) -> Any:
        return getattr(self, "__dict__", None)

    def __deepcopy__(self, memo: object) -> "Geometry":
        return self

    def _identity(self) -> tuple[object, ...]:
        """All that tells one geometry from another."""
        neighbors = self.neighbors
        links = neighbors.tobytes() if isinstance(neighbors, np.ndarray) else neighbors
        holes = None if self.holes is None else self.holes.tobytes()
        return self.rows, self.cols, self.wrap, links, holes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Geometry):
            return NotImplemented
        return self is other or self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        neighbors = "<table>" if isinstance(self.neighbors, np.ndarray) else repr(self.neighbors)
        holes = "" if self.holes is None else f", holes=<{self.holes.sum()} cells>"
        return f"Geometry({self.rows}, {self.cols}, neighbors={neighbors}, wrap={self.wrap}{holes})"
