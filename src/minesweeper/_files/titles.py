"""Telling a title from a first row that has words in it or beside it, which must not be dropped."""

import re

from minesweeper._files.grids import GRID_SYMBOLS, PADDING

_FRAMED = re.compile(r"^(\*{2,}+) ?+([^*]++)\1 *+$")  # *** like this ***
_WORD_OR_SIZE = re.compile(r"[^\W\d_]+|(?<![\w*.?])[0-9]+x[0-9]+(?![\w*.?])", re.IGNORECASE)


def has_word(line: str) -> bool:
    """Return whether a word has three letters that are no cell's symbol, and not all the same."""
    others = (re.sub("[xfhm]", "", word.lower()) for word in re.findall(r"[^\W\d_]{3,}", line))
    return any(len(letters) >= 3 and len(set(letters)) > 1 for letters in others)


def is_title(line: str, following: str) -> bool:
    """Return whether a line has a word, and is not like the row that may follow it."""
    line = _FRAMED.sub(r"\2", line)
    return has_word(line) and not (_fills_a_row(line, following) or _holds_a_row(line, following))


def _fills_a_row(line: str, row: str) -> bool:
    """As many fields as the row, and mostly cells, as with a spreadsheet's #DIV/0! in one."""
    if re.search("[\t,;]", row):
        width = len(re.split("[\t,;]", row))
        fields = re.split("[\t,;]", line)[:width]  # a note may follow, in a column of its own
    elif " " in row.strip():
        fields, width = line.split(), len(row.split())
    else:
        fields, width = list(line.replace(" ", "")), len(row.strip())
    filled = [field.strip().upper() for field in fields if field.strip()]
    mostly_cells = 2 * sum(field in GRID_SYMBOLS for field in filled) >= len(filled)
    return len(fields) == width and mostly_cells and re.search("[*.?,;\t]", line) is not None


def _holds_a_row(line: str, row: str) -> bool:
    """A row's cells with a note before, among or after them."""
    cell = "[*.?XxFf0-8]" if re.search("[0-8]", row) else "[*.?XxFf]"
    marks = _WORD_OR_SIZE.sub(lambda word: "#" if word[0].strip("XxFf") else word[0], line)
    start = marks[: len(row.rstrip() if re.search("[.0]", row) else row)]  # else blanks are cells
    if start.strip(PADDING) and not re.sub(cell, "", start).strip(PADDING):
        return True
    cells = re.findall(cell, marks)
    return len(cells) == len(re.findall(cell, row)) > 1 and not set(cells).isdisjoint("*.?")
