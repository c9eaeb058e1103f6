"""Labels on the rows and the columns of a grid. They count from 0, 1 or A."""

import contextlib
import itertools
import re
import string
from collections.abc import Iterable, Iterator

from minesweeper._files import fit
from minesweeper._files.records import EMOJI_STYLE, ContentError, Draft, Notation, Reading, Request

_ROW_LABEL = re.compile(r'[ "]*+([0-9]{1,8}+|[A-Za-z])"?(?: *+[|:]|[,;\t ]|$)')
_MOST_LABEL_LINES = 4  # a column's number may be written downwards
_FEWEST_LABELS = 3  # where no empty corner shows what they are, fewer could well be cells


def read_rendered(text: str, request: Request) -> Reading | None:
    """Return the grid that `render_text(labels=True)` wrote, which is never ambiguous, or None."""
    if not re.match(r" {2,}+0[ 0-9]*+[\r\n]++ *+0(?!\S)", text):
        return None
    whole = request.draft(re.sub("\r\n?", "\n", text.rstrip()))
    columns, draft = _words(whole.lines[0]), whole.part(1)
    margin = len(str(len(draft.lines) - 1))
    if not (_count_up(columns.values()) and _count_up(line[:margin] for line in draft.lines)):
        return None
    ours = {symbol: symbol for symbol in "12345678*?F"} | {"": " "}
    ours |= {theirs.strip(" "): symbol for theirs, symbol in request.symbols.items()}
    edges = [margin, *list(columns)[:-1], None]  # the last cell takes the rest of its line
    with contextlib.suppress(ContentError, KeyError):
        draft.check_padded(len(draft.lines) * len(columns))
        rows = []
        for line in draft.lines:
            cells = (line[start:end] for start, end in itertools.pairwise(edges))
            rows.append("".join(ours[cell.replace(EMOJI_STYLE, "").strip(" ")] for cell in cells))
        zero = "" if "0" in request.symbols.values() else " "
        return fit.cells_of(draft._replace(lines=rows, notation=Notation("*", zero=zero))), None
    return None


def unlabelled(draft: Draft) -> Iterator[Draft]:
    """Yield the draft once for each way to remove row or column labels, or to keep them all."""
    inner = draft.trimmed()
    for height in range(1, min(_MOST_LABEL_LINES + 1, len(inner.lines))):
        heading, below = inner.lines[:height], inner.part(height)
        for columns in _column_labels(heading, below.lines[0]):
            if row_labels := _row_labels(below.lines):
                corner = re.split("[,;\t|]", heading[0][: row_labels[0]])[0].strip(' "')
                if not corner or len(row_labels) > 1:
                    yield _without(row_labels, columns, below)
                if not corner and columns[min(columns)] == "0":
                    return  # an empty corner beside a 0 can only be labels, so try nothing else
            is_whole_line = height == 1 and len(_words(heading[0])) in (1, len(columns))
            if is_whole_line and not row_labels and len(columns) >= _FEWEST_LABELS:
                yield draft.below_top()._replace(cols=draft.cols or len(columns))
    if len(row_labels := _row_labels(inner.lines)) >= _FEWEST_LABELS:
        yield _without(row_labels, {}, inner)
    yield draft


def _count_up(labels: Iterable[str]) -> bool:
    """Whether these count from 0, 1 or A, perhaps by their last digit alone."""
    bare = [label.upper().lstrip(" 0") or "0" for label in labels]
    return bare == list(string.ascii_uppercase[: len(bare)]) or any(
        all(label == str(count % wrap) for count, label in enumerate(bare, first))
        for first, wrap in itertools.product((0, 1), (10**9, 10))
    )


def _row_labels(lines: list[str]) -> list[int]:
    """Return where each line's label ends, or nothing unless every line has one."""
    if len(lines) > _FEWEST_LABELS and not _row_labels(lines[:_FEWEST_LABELS]):
        return []  # which spares most grids a pass
    labels = list(filter(None, map(_ROW_LABEL.match, lines)))
    is_labelled = len(labels) == len(lines) and _count_up(label[1] for label in labels)
    return [label.end() for label in labels] if is_labelled else []


def _words(line: str) -> dict[int, str]:
    return {word.end(): word[0] for word in re.finditer(r'[^ \t,;|"]+', line)}


def _column_labels(heading: list[str], first_row: str) -> list[dict[int, str]]:
    """Return each way to read column labels, as a dict from where a label ends to its text.

    Labels may run across the line, across it after a word in the corner, or down several lines.
    """
    across = _words(heading[0])
    columns = map("".join, itertools.zip_longest(*heading, fillvalue=" "))
    down = {end: text.strip() for end, text in enumerate(columns, 1) if text.strip(" |")}
    # Over a row 0, a 0 is no corner: it labels the first column, and has lost its indent.
    lost_indent = heading[0].split()[:1] == first_row.split()[:1] == ["0"]
    past_corner = {} if lost_indent else dict(list(across.items())[1:])
    ways = [across, past_corner, down] if len(heading) == 1 else [down]
    return [labels for labels in ways if labels and _count_up(labels.values())]


def _without(row_labels: list[int], columns: dict[int, str], draft: Draft) -> Draft:
    """Remove the labels. If the cells line up with them, split there, which keeps blank cells."""
    lines = [line[end:] for line, end in zip(draft.lines, row_labels, strict=True)]
    sized = draft._replace(rows=draft.rows or len(lines), cols=draft.cols or len(columns) or None)
    if columns and max(row_labels) < min(columns) and "\t" not in draft.lines[0]:
        draft.check_padded(len(lines) * len(columns))
        under = ["".join(line[end - 1 : end] or " " for end in columns) for line in draft.lines]
        if "".join(under).replace(" ", "") == "".join(lines).replace(" ", ""):
            return sized._replace(lines=list(map("|".join, under)), framed=True)
    return sized._replace(lines=lines, framed=False)
