"""The first stage of the text reader: the title above a grid, and the lines that state its size."""

import re
from collections.abc import Iterator
from dataclasses import replace

from minesweeper._files import links
from minesweeper._files.request import EMOJI_STYLE, ContentError, Request
from minesweeper._files.text import PADDING, Body

_MOST_TITLE_LINES = 1000
_WORD = re.compile(r"(?:[^\W\d_]|[\udcc0-\udcff]){3,}")  # a stray byte is likely an accented letter
_CELL_LETTERS = str.maketrans("", "", "xfhm")
_CELLS = re.compile(r"[0-8*.?XxF]+")
_STARRED = re.compile(r"^(\*{2,}+)([^*]++)\1 *+$")  # *** like this ***
_SIZE_IN_TITLE = re.compile(r"(?<!\S)\d++ ?x ?\d++")
_COUNTS = re.compile(rf"[{PADDING}]*+(?:(?:0|[1-9][0-9]{{0,11}})(?:[{PADDING}]++|$)){{1,3}}")


def plain(text: str) -> str:
    """Return the text without the marks of editors, terminals and chats."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\x1b\[[0-9;]*+m", "", text)  # colours
    text = re.sub(r"(?m)^ *+```\w*+ *+$", "", text) if "```" in text else text
    text = text.replace(EMOJI_STYLE, "").replace("\xa0", " ").replace("\udca0", " ")
    unspoiled = re.sub(r"\|\| ?([^|\s]++) ?\|\|", r"\1", text)
    return text if "|" in unspoiled else unspoiled


def has_word(line: str) -> bool:
    """Whether a line has a word of three or more letters that could not be a run of cells."""
    for word in _WORD.findall(line.lower()):
        letters = word.translate(_CELL_LETTERS)
        is_cells = word in ("true", "false") or not letters.strip("beu")
        if len(letters) >= 3 and len(set(letters)) > 1 and not is_cells:
            return True
    return False


def below_title(body: Body, request: Request) -> Body:
    """Drop the lines with words above a grid, but none that could be a row with a slip in it."""
    start, first = 0, body.filled().start
    for at, line in enumerate(body.lines):
        if line.strip(PADDING):
            if not has_word(request.respell(line)) or links.is_link(line):
                break
            start = at + 1
            if start - first > _MOST_TITLE_LINES:
                cause = f"no grid follows {_MOST_TITLE_LINES} lines of title"
                raise ContentError(cause, body.line_numbers[at])
    if 0 < start < len(body.lines) and body.lines[start] and not links.is_link(body.lines[start]):
        last_title, row = map(request.respell, body.lines[start - 1 : start + 1])
        start -= _could_be_row(last_title, row)
    return replace(body.part(start), titled=body.titled or start > 0)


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
    """Return the one to three numbers that are all of a line, or else nothing."""
    return list(map(int, re.findall("[0-9]+", line))) if _COUNTS.fullmatch(line) else []


def headed(body: Body) -> Iterator[Body]:
    """Yield the body with its first line read as each kind of header, and then as a row."""
    filled = body.filled()
    top = body.lines[filled.start] if filled else ""
    below = body.part(filled.start + 1)
    match counts_in(top):
        case [mines] if len(filled) > 1:
            yield replace(below, mines=mines)
        case [rows, cols, *total] if rows and cols:
            indent = len(top) - len(top.lstrip(" "))
            below = replace(below, rows=rows, cols=cols, indent=indent)
            below = replace(below, mines=total[0]) if total else below
            yield below
            if below.lines and len(counts_in(below.lines[0])) == 2:  # a start cell
                yield below.part(1)
            if counts_in(body.lines[filled[-1]]) == [0, 0]:  # as contests end their input
                yield below.part(0, len(filled) - 2)
    yield body
