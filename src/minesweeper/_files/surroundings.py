"""The first stage of the text reader: a title, a header that states the size, and a frame."""

import itertools
import re
from collections.abc import Iterator

from minesweeper._files import links
from minesweeper._files.records import EMOJI_STYLE, PADDING, Draft, Request

_MOST_TITLE_LINES = 1000
_WORD = re.compile(r"(?:[^\W\d_]|[\udcc0-\udcff]){3,}")  # a stray byte is likely an accented letter
_CELL_LETTERS = str.maketrans("", "", "xfhm")
_CELLS = re.compile(r"[0-8*.?XxF]+")
_STARRED = re.compile(r"^(\*{2,}+)([^*]++)\1 *+$")  # *** like this ***
_SIZE_IN_TITLE = re.compile(r"(?<!\S)\d++ ?x ?\d++")
_COUNTS = re.compile(rf"[{PADDING}]*+(?:(?:0|[1-9][0-9]{{0,11}})(?:[{PADDING}]++|$)){{1,3}}")
_FRAME = "-=+|:"
_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(map(ord, "│┃║"), "|")


def plain(text: str) -> str:
    """Normalise line ends, and remove byte-order marks, colours, code fences and spoiler marks."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\x1b(?:\[[0-9;]*+[mK]|\(B)", "", text)  # colours
    text = re.sub(r"(?m)^ *+```\w*+ *+$", "", text) if "```" in text else text
    text = text.replace(EMOJI_STYLE, "").replace("\xa0", " ").replace("\udca0", " ")
    unspoiled = re.sub(r"\|\| ?([^|\s]++) ?\|\|", r"\1", text)
    return text if "|" in unspoiled else unspoiled


def is_title(line: str, request: Request) -> bool:
    """Return whether a line has a word of three or more letters that could not be cells."""
    for word in _WORD.findall(request.respell(line).lower()):
        letters = word.translate(_CELL_LETTERS)
        is_cells = word in ("true", "false") or not letters.strip("beu")
        if len(letters) >= 3 and len(set(letters)) > 1 and not is_cells:
            return not links.is_link(line)
    return False


def below_title(draft: Draft) -> Draft:
    """Drop the title above a grid, but keep a line that could be a row with a typing mistake."""
    start, first = 0, draft.filled().start
    for at, line in enumerate(draft.lines[first : first + _MOST_TITLE_LINES], first):
        is_underline = start > 0 and set(line.strip()) == {"="}
        if is_underline or is_title(line, draft.request):
            start = at + 1
        elif line.strip(PADDING):
            break
    if 0 < start < len(draft.lines):
        title, row = map(draft.request.respell, draft.lines[start - 1 : start + 1])
        if row and not links.is_link(row) and _could_be_row(title, row):
            start -= 1
    return draft.part(start)._replace(titled=draft.titled or start > 0)


def _could_be_row(line: str, row: str) -> bool:
    """Whether a line with words also holds what looks like the row below it."""
    line = _SIZE_IN_TITLE.sub("size", _STARRED.sub(r"\2", line))
    tokens = re.findall(rf"[^{PADDING}|:]+", line)
    cells = [token for token in tokens if _CELLS.fullmatch(token)]
    if any(re.search(r"[*?XxF]|(?<![0-9])\.", token) for token in cells):
        return True
    # Digits are common in titles, so they count only where they fill a row, or most of one.
    if re.fullmatch(rf"[0-8][0-8{PADDING}]+", line[: len(row)].strip(PADDING)):
        return True
    if len(line) == len(row) and 2 * len("".join(_CELLS.findall(line))) >= len(line):
        return True
    return len(tokens) >= 3 and 2 * len(cells) > len(tokens)


def counts_in(line: str) -> list[int]:
    """Return a line's numbers if it consists of one to three numbers, or else an empty list."""
    return list(map(int, re.findall("[0-9]+", line))) if _COUNTS.fullmatch(line) else []


def headed(draft: Draft) -> Iterator[Draft]:
    """Yield the draft with its first line read as each kind of header, and then as a row."""
    filled = draft.filled()
    top = draft.lines[filled.start] if filled else ""
    match counts_in(top):
        case [mines] if len(filled) > 1:
            yield draft.part(filled.start + 1)._replace(mines=mines)
        case [rows, cols, *total] if rows and cols:
            below = draft.below_top()._replace(tabbed_header="\t" in top.lstrip())
            below = below._replace(rows=rows, cols=cols, mines=total[0] if total else None)
            yield below
            if below.lines and len(counts_in(below.lines[0])) == 2:  # a start cell
                yield below.part(1)
            if counts_in(draft.lines[filled[-1]]) == [0, 0]:  # as contests end their input
                yield below.part(0, len(filled) - 2)
    yield draft


def unframed(draft: Draft) -> list[Draft]:
    """Drop the horizontal lines of a frame or a Markdown table, and the bars at its sides."""
    text = "".join(draft.lines)
    if text.isascii() and not any(mark in text for mark in _FRAME):
        return [draft]
    inner = draft.trimmed(" ")
    lines = [line if line.isascii() else line.translate(_BOX_DRAWING) for line in inner.lines]
    kept = [not is_drawn for is_drawn in _horizontal_lines(lines)]
    blocks = [len(list(block)) for is_kept, block in itertools.groupby(kept) if is_kept]
    if len(blocks) > 1 and blocks[0] > 1 and not lines[0].startswith(" " * (draft.indent() + 1)):
        return [draft]  # a line below rows, and not below labels, may divide two boards
    rows = list(itertools.compress(lines, kept))
    barred = rows if "|" in "".join(rows[:1]) else rows[1:]  # labels may stand above the frame
    if sided := bool(barred) and all(re.fullmatch(r" *+\|.*\| *", row) for row in barred):
        inside = rows[-1].index("|") + 1
        rows = [row.strip()[1:-1] if "|" in row else row[inside:] for row in rows]
    elif lines == inner.lines and all(kept):
        return [draft]
    line_numbers = list(itertools.compress(inner.line_numbers, kept))
    draft = draft._replace(lines=rows, line_numbers=line_numbers, framed=sided)
    has_empty_heading = kept[:3] == [True, False, True] and not rows[0].strip("| ")
    return [draft, draft.part(1)] if has_empty_heading else [draft]


def _horizontal_lines(lines: list[str]) -> Iterator[bool]:
    """Say which lines belong to a frame or a table. A line of `-` may be a row instead."""
    drawn = {line for line in lines if not line.strip(f"{_FRAME} ") and line.strip("|: ")}
    rows = [line.strip() for line in lines if line not in drawn]
    widths, cells = set(map(len, rows)), "\n".join(row.strip("|") for row in rows)
    is_boxed = lines[0].strip() == lines[-1].strip() and "-" not in cells
    is_separated = "--" not in cells and any(gap in cells for gap in " ,;\t|")
    is_heading = any(mark in lines[0].upper() for mark in (" |", "|0|1|2|", "|1|2|3|", "|A|B|"))
    for at, line in enumerate(lines):
        has_corner = "+" in line or "=" in line or ":" in line
        is_markdown = at == 1 and is_heading and "-|-" in line and " " not in line.strip()
        is_lid = is_boxed and "|" in line and at in (0, len(lines) - 1)  # |---| above and below
        is_no_row = "--" in line and (is_separated or len(line.strip()) not in widths)
        yield bool(rows) and line in drawn and (has_corner or is_markdown or is_lid or is_no_row)
