"""`Geometry`: the compiled table, plus comparison, pickles and a repr."""

from typing import Any

import numpy as np

from minesweeper._core import CompiledGeometry
from minesweeper._values import public


@public
class Geometry(CompiledGeometry):
    """The shape of a board: which cells are neighbours, and which are left out.

    - `neighbors`: "king" (the usual eight), "cross" (the four sides), "knight", or "hex" (odd rows
      sit half a cell to the right). For a rule of your own, give a list of (d_row, d_col) offsets,
      or a (rows, cols, k) table of cell numbers with -1 for none.
    - `wrap`: True joins the opposite edges. A pair of bools, for the rows and the columns, can make
      a cylinder. Hexagons wrap only over an even number of rows, and a table cannot wrap.
    - `holes`: a bool mask of the cells that are left out.

    A cell has at most eight neighbours, and must be a neighbour of each of them. A geometry has at
    most `2**24` cells. It never changes, and can be compared, hashed and pickled.

    It takes 34 bytes a cell, and up to 16 more if it is regular and has at most 16,384 cells.
    Each game or batch keeps its own copy.

    >>> hexagons = ms.Geometry(4, 6, neighbors="hex")
    >>> hexagons.around(1, 1)
    [(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]
    >>> game = ms.Game(mines=3, geometry=hexagons)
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
