"""A hint and its reasons, in words."""

import math
import re
import shutil
import textwrap

import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper.cli.positions import Position

_MOST_STEPS = 5
_MOST_LINES_PER_STEP = 5
_COORDINATE = re.compile(r"\(\d+, \d+\)|row \d+, column \d+")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def explained(hint: ms.Hint, game: ms.Game | Position) -> tuple[ms.Hint, list[ms.Step]]:
    """Return a hint and its proof. Of the safe cells, it names one that is easiest to explain."""
    try:
        steps = game.explain()
    except ms.TooHardError:  # the hint stands without its reasons
        steps = []
    if steps and (hint.row, hint.col) not in steps[-1].safe:
        row, col = min(steps[-1].safe, key=lambda cell: game.view[cell] == ms.FLAG)
        hint = ms.Hint(row, col, risk=0)
    return hint, steps


def describe(hint: ms.Hint, view: NDArray[np.uint8]) -> str:
    unflag = " Take its flag away first." if view[hint.row, hint.col] == ms.FLAG else ""
    return f"row {hint.row}, column {hint.col} {_verdict(hint.risk)}.{unflag}"


def _verdict(risk: float) -> str:
    if risk == 0:
        return "is safe"
    if math.isnan(risk):
        return "is a guess, whose risk is unknown under the local rule"
    # Rounded to 0.0% or 100.0%, these would read as certain.
    if risk < 0.001:
        return "has less than a 0.1% chance of a mine"
    if risk > 0.999:
        return "has more than a 99.9% chance of a mine"
    return f"has a {risk:.1%} chance of a mine"


def in_brief(steps: list[ms.Step]) -> list[str]:
    """Return the steps as paragraphs. A long chain keeps its first steps and its last."""
    reasons: list[ms.Step | str] = [*steps]
    if len(steps) > _MOST_STEPS:
        first = steps[: _MOST_STEPS - 2]
        reasons = [*first, f"... {len(steps) - len(first) - 1} more steps ...", steps[-1]]
    return [wrap(f"  {reason}", _MOST_LINES_PER_STEP) for reason in reasons]


def wrap(text: str, most_lines: int | None = None) -> str:
    """Fit a paragraph to the terminal, with no line break inside a coordinate."""
    glued = _COORDINATE.sub(lambda found: found[0].replace(" ", _NO_BREAK), text)
    wrapped = textwrap.fill(
        glued,
        width=max(shutil.get_terminal_size().columns, 20),
        subsequent_indent="    ",
        break_long_words=False,
        max_lines=most_lines,
        placeholder=" ...",
    )
    return wrapped.replace(_NO_BREAK, " ")
