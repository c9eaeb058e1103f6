"""Lists of rows, as JSON holds them or as Python and NumPy print them."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from minesweeper._files import fields, readings
from minesweeper._files.records import ContentError, Draft, Reading, Request

_ARRAY = re.compile(r"\s*+\w*[aA]rray\((.*\])[^\]]*+", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NO_NEXT_ROW = re.compile(r"\](?: *+|,?(?: *+\n){2,}+ *+)\[")  # on one line, or past an empty one
_MOST_NESTING = 16


def is_list(text: str) -> bool:
    """Return whether a text starts like a list of rows, or like one list on each line."""
    opens = re.match(r"""\s*+(?:\w{0,9}[aA]rray\()?\[\s*+[-\w\["']""", text)
    return opens is not None and re.match(r"\s*+\[[^\W\d_][^\n,]*+\n", text) is None  # a title


def parse_json(text: str) -> Any:
    brackets = re.findall(r"[][{}]", _STRING.sub("", text))
    depths = itertools.accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if any(depth > _MOST_NESTING for depth in depths):  # json's recursion overflows a small stack
        raise ContentError("it is nested too deeply")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ContentError(f"its JSON is damaged ({error.msg} here)", error.lineno) from None


def read(written: str, request: Request) -> Iterator[Reading]:
    text = _as_json(written)
    if "..." in text and '"' not in text:
        raise ContentError("NumPy has left out cells, and printed '...': store it with np.save")
    request.check(text.count(","))
    lists = parse_json(f"[{text}]")  # there may be a list on each line
    are_rows = _depth(lists) == 2 and not isinstance(lists[0][0], str)
    if are_rows and _NO_NEXT_ROW.search(written):
        raise ContentError("its lists may not be rows: put brackets around the rows of each grid")
    value = lists if len(lists) > 1 or are_rows else lists[0]
    for grid in value if _depth(value) > 2 else [value]:
        yield of_rows(grid, request)


def _as_json(text: str) -> str:
    if array := _ARRAY.fullmatch(text):
        text = array[1]
    text = text.replace("True", "true").replace("False", "false")
    if '"' not in text:
        text = text.replace("'", '"') if "'" in text else re.sub(r"(?<=\d)\.(?!\d)", "", text)
    if "," not in text:  # NumPy prints none
        text = re.sub(r",\s*+\]", "]", re.sub(rf"{_STRING.pattern}|[-+.\w]++", r"\g<0>,", text))
    return re.sub(r"\](?=\s*+\[)", "],", text)


def _depth(value: Any) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def of_rows(rows: Any, request: Request) -> Reading:
    """Return the grid of a list of strings, or of lists of cells."""
    kinds = set(map(type, rows)) if isinstance(rows, list) else set()
    if kinds == {str}:
        if len(rows) > 1 and all(len(row) == 1 for row in rows):
            raise ContentError("it could be one row or one column: write a list for each row")
        return readings.read(Draft(request, rows, range(1, len(rows) + 1), framed=True))
    if kinds != {list} or not rows[0]:
        raise ContentError("it must be a list of rows, either all strings or all lists of cells")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ContentError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
    no_lines = Draft(request, [], [0] * len(rows), framed=True, gap=",")
    spelled = (list(map(request.respell, map(str, row))) for row in rows)
    return readings.decide([fields.of_fields(no_lines, spelled)])
