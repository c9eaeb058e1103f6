"""The second stage of the text reader: the frame around a grid, and the labels of its sides."""

import itertools
import re
import string
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minesweeper._files.text import PADDING, Body

_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(map(ord, "│┃║"), "|")
_ROW_LABEL = re.compile(r'[ "]*+([0-9]{1,8}+|[A-Za-z])"?(?: *+[|:]|[,;\t ]|$)')
_MOST_LABEL_LINES = 4  # a column's number may be written downwards
_FEWEST_LABELS = 3  # where no empty corner shows what they are, fewer could well be cells


class _Label(NamedTuple):
    text: str
    end: int  # in its line


def unframed(body: Body) -> Body:
    """Drop the rules of a frame or a Markdown table, and the bars at its sides."""
    inner = body.trimmed(" ")
    lines = [line if line.isascii() else line.translate(_BOX_DRAWING) for line in inner.lines]
    kept = [not is_rule for is_rule in _rules(lines)]
    rows = list(itertools.compress(lines, kept))
    sided = bool(rows) and all(re.fullmatch(r" *+\|.*\| *", row) for row in rows[1:] or rows)
    if sided:  # a line of labels may stand above the frame
        inside = rows[-1].index("|") + 1
        rows = [row.strip()[1:-1] if "|" in row else row[inside:] for row in rows]
    elif lines == inner.lines and all(kept):
        return body
    line_numbers = list(itertools.compress(inner.line_numbers, kept))
    return replace(body, lines=rows, line_numbers=line_numbers, framed=sided)


def _rules(lines: list[str]) -> list[bool]:
    """A line of `-` could be cells, so a rule needs corners, bars or a width of its own."""
    drawn = [bool(line.strip("|: ")) and not line.strip("-=+|: ") for line in lines]
    rows = [line.strip() for line, is_drawn in zip(lines, drawn, strict=True) if not is_drawn]
    if len(rows) == len(lines):
        return drawn
    widths = set(map(len, rows))
    spaced = any(re.search(r"[^ |][ ,;\t|]++[^ |]", row) or "|" in row[1:-1] for row in rows)
    dashed = any("-" in row for row in rows)

    def is_rule(place: int, line: str) -> bool:
        if re.search("[+=:]", line):
            return True
        if " " in line.strip("| ") and "--" not in line:
            return False
        if "|" in line[1:-1]:  # as under the heading of a Markdown table
            return "--" in line or (place == 1 and " |" in lines[0])
        if "|" in line:
            return "--" in line and not dashed and (spaced or place in (0, len(lines) - 1))
        return len(line) > 1 and bool(rows) and (spaced or len(line) not in widths)

    return [drawn[at] and is_rule(at, line.strip()) for at, line in enumerate(lines)]


def unlabelled(body: Body) -> Iterator[Body]:
    """Yield the body without each thing that could be its labels, and then as it is."""
    inner = body.trimmed()
    for height in range(1, min(_MOST_LABEL_LINES + 1, len(inner.lines))):
        heading, below = inner.lines[:height], inner.part(height)
        row_labels = _row_labels(below.lines)
        for columns in _column_labels(heading):
            if not row_labels:
                if height == 1 and len(columns) >= _FEWEST_LABELS:
                    yield _under(columns, [0] * len(below.lines), below)
                continue
            corner = re.split("[,;\t|]", heading[0][: row_labels[0]])[0]
            empty_corner = not corner.strip(PADDING)
            # Columns from 1 over rows from 0 have not a 0 in their corner, but lost their indent.
            if (
                corner.strip()
                == "0"
                == below.lines[0][: row_labels[0]].strip(" |")
                != columns[0].text
            ):
                continue
            if empty_corner or len(row_labels) > 1:
                yield _under(columns, row_labels, below)
            if empty_corner and columns[0].text == "0":
                return  # a blank beside a written zero is no cell
    if len(inner.lines) >= _FEWEST_LABELS and (row_labels := _row_labels(inner.lines)):
        yield _after(row_labels, inner)
    yield body


def _counts_up(labels: list[str]) -> bool:
    """Whether these count from 0, 1 or A, perhaps by their last digit alone."""
    if [label.upper() for label in labels] == list(string.ascii_uppercase[: len(labels)]):
        return bool(labels)
    numbers = [label.lstrip("0") or "0" for label in labels]
    return any(
        all(number == str(count % wrap) for count, number in enumerate(numbers, first))
        for first in (0, 1)
        for wrap in (10**9, 10)
    )


def _row_labels(lines: list[str]) -> list[int]:
    """Where each line's label ends, or nothing unless every line has one."""
    found = list(itertools.takewhile(bool, map(_ROW_LABEL.match, lines)))
    labels = [label for label in found if label]
    if len(labels) < len(lines) or not _counts_up([label[1] for label in labels]):
        return []
    return [label.end() for label in labels]


def _column_labels(heading: list[str]) -> Iterator[list[_Label]]:
    """Yield the labels as read across, across past a word in the corner, and downwards."""
    across = [_Label(label[0], label.end()) for label in re.finditer(r'[^ \t,;|"]+', heading[0])]
    columns = map("".join, itertools.zip_longest(*heading, fillvalue=" "))
    down = [_Label(text.strip(), end) for end, text in enumerate(columns, 1) if text.strip(" |")]
    for labels in [across, across[1:], down] if len(heading) == 1 else [down]:
        if _counts_up([label.text for label in labels]):
            yield labels


def _after(row_labels: list[int], body: Body) -> Body:
    rest = [line[end:] for line, end in zip(body.lines, row_labels, strict=True)]
    return replace(body, lines=rest, rows=body.rows or len(rest), framed=False)


def _under(columns: list[_Label], row_labels: list[int], body: Body) -> Body:
    """Cells that stand under their labels are cut out there, so that blank ones count too."""
    rest = replace(_after(row_labels, body), cols=body.cols or len(columns))
    starts = [max(row_labels), *(label.end for label in columns)]
    cells = len(columns) * len(body.lines)
    if starts[0] >= starts[1] or cells > 64 * sum(len(line) + 1 for line in body.lines):
        return rest
    rows = []
    for line, after_label in zip(body.lines, rest.lines, strict=True):
        fields = [line[start:end].strip(" |") for start, end in itertools.pairwise(starts)]
        if re.search("[,;\t]", line) or list(filter(None, fields)) != re.findall(
            "[^ |]+", after_label
        ):
            return rest
        rows.append("\t".join(field or " " for field in fields))
    return replace(rest, lines=rows, framed=True)
