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
    rules = _rules(lines)
    kept = [line not in rules for line in lines]
    rows = list(itertools.compress(lines, kept))
    sided = bool(rows) and all(re.fullmatch(r" *+\|.*\| *", row) for row in rows[1:] or rows)
    if sided:  # a line of labels may stand above the frame
        inside = rows[-1].index("|") + 1
        rows = [row.strip()[1:-1] if "|" in row else row[inside:] for row in rows]
    elif lines == inner.lines and not rules:
        return body
    line_numbers = list(itertools.compress(inner.line_numbers, kept))
    return replace(body, lines=rows, line_numbers=line_numbers, framed=sided)


def _rules(lines: list[str]) -> set[str]:
    """A line of `-` could be cells, so a rule needs corners, bars or a width of its own."""
    drawn = {line for line in lines if not line.strip("-=+|: ") and line.strip("|: ")}
    if not drawn:
        return drawn
    rows = [line.strip() for line in lines if line not in drawn]
    widths = set(map(len, rows))
    separated = any(re.search("[ ,;\t|]", row[1:-1]) for row in rows)
    framed_by_dashes = lines[0] == lines[-1] and not any("-" in row for row in rows)
    dashes_are_cells = any("--" in row for row in rows) or not rows

    def is_rule(line: str) -> bool:
        if re.search("[+=:]", line) or ("-|-" in line and " |" in lines[0]):
            return True
        has_own_width = bool(rows) and len(line.strip()) not in widths
        is_lid = framed_by_dashes and "|" in line and line == lines[0]
        return "--" in line and (has_own_width or ((separated or is_lid) and not dashes_are_cells))

    return set(filter(is_rule, drawn))


def unlabelled(body: Body) -> Iterator[Body]:
    """Yield the body without each thing that could be its labels, and then as it is."""
    inner = body.trimmed()
    for height in range(1, min(_MOST_LABEL_LINES + 1, len(inner.lines))):
        heading, below = inner.lines[:height], inner.part(height)
        row_labels = _row_labels(below.lines)
        for columns in _column_labels(heading, below.lines[0]):
            if not row_labels:
                if height == 1 and len(columns) >= _FEWEST_LABELS:
                    yield _under(columns, [0] * len(below.lines), below)
                continue
            corner = re.split("[,;\t|]", heading[0][: row_labels[0]])[0].strip(PADDING)
            if not corner or len(row_labels) > 1:
                yield _under(columns, row_labels, below)
            if not corner and columns[0].text == "0":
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
    if len(lines) > _FEWEST_LABELS and not _row_labels(lines[:_FEWEST_LABELS]):
        return []  # which spares most grids a pass
    labels = list(filter(None, itertools.takewhile(bool, map(_ROW_LABEL.match, lines))))
    if len(labels) < len(lines) or not _counts_up([label[1] for label in labels]):
        return []
    return [label.end() for label in labels]


def _column_labels(heading: list[str], first_row: str) -> Iterator[list[_Label]]:
    """Yield the labels as read across, across past a word in the corner, and downwards."""
    across = [_Label(label[0], label.end()) for label in re.finditer(r'[^ \t,;|"]+', heading[0])]
    columns = map("".join, itertools.zip_longest(*heading, fillvalue=" "))
    down = [_Label(text.strip(), end) for end, text in enumerate(columns, 1) if text.strip(" |")]
    # Over a row 0, a 0 is no corner: it labels the first column, and has lost its indent.
    past_corner = [] if heading[0].split()[:1] == first_row.split()[:1] == ["0"] else across[1:]
    for labels in [across, past_corner, down] if len(heading) == 1 else [down]:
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
        is_aligned = list(filter(None, fields)) == re.findall("[^ |]+", after_label)
        if not is_aligned or re.search("[,;\t]", line) or "|" in after_label:
            return rest
        rows.append("\t".join(field or " " for field in fields))
    return replace(rest, lines=rows, framed=True)
