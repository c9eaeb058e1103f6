"""The one record that carries a game's options between the binding and what is stored."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from minesweeper._values import FirstClick, Grades, Rule

if TYPE_CHECKING:
    from minesweeper._geometry import Geometry


class Options(NamedTuple):
    """The arguments of `Game`, but for its `start`. The binding checks them when it reads them."""

    rows: int
    cols: int
    mines: int
    seed: int
    index: int = 0  # type: ignore[assignment]  # it hides the method of tuples
    first_click: FirstClick = "safe"
    rule: Rule = "cascade"
    no_guess: bool = False
    difficulty: Grades | None = None
    lives: int = 1
    geometry: Geometry | None = None
