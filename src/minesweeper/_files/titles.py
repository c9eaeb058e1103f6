"""Telling a title from a first row that has words in it or beside it, which must not be dropped."""

import re

from minesweeper._files.rows import PADDING

_CELL = re.compile(r"[0-8*.?XF]")
_FRAMED = re.compile(r"^(\*{2,}+) ?+([^*]++)\1 *+$")  # *** like this ***
_WORD_OR_SIZE = re.compile(r"[^\W\d_]+|(?<![\w*.?])[0-9]+x[0-9]+(?![\w*.?])", re.IGNORECASE)


def has_word(line: str) -> bool:
    """Return whether a word has three letters that are no cell's symbol, and not all the same.

    A byte that did not decode is most likely a letter with an accent.
    """
    others = (
        re.sub("[xfhm]", "", word.lower())
        for word in re.findall(r"(?:[^\W\d_]|[\udcc0-\udcff]){3,}", line)
    )
    return any(len(letters) >= 3 and len(set(letters)) > 1 for letters in others)


def is_title(line: str, following: str) -> bool:
    """Return whether a line with a word is unlike the row that may follow it."""
    line = _FRAMED.sub(r"\2", line)
    return not (_fills_a_row(line, following) or _holds_a_row(line, following))


def _fills_a_row(line: str, row: str) -> bool:
    """As many fields as the row, with a cell or a spreadsheet's #DIV/0! among them."""
    if delimited := re.search("[\t,;]", row):
        width = len(re.split("[\t,;]", row))
        fields = re.split("[\t,;]", line)[:width]  # a note may follow, in a column of its own
    elif " " in row.strip():
        fields, width = line.split(), len(row.split())
    else:
        fields, width = list(line.replace(" ", "")), len(row.strip())
    filled = [field.strip().upper() for field in fields if field.strip()]
    cells = [field for field in filled if _CELL.fullmatch(field)]
    like_cells = 2 * len(cells) >= len(filled)
    if delimited or " " in row.strip():
        like_cells |= any(re.fullmatch(r"[*.?XF]|#[A-Z/0]{3,}[!?]?", field) for field in filled)
        like_cells |= bool(delimited and cells) and len(filled) == width
    return len(fields) == width and like_cells and re.search("[*.?,;\t]", line) is not None


def _holds_a_row(line: str, row: str) -> bool:
    """A row's cells with a note before, among or after them."""
    cell = "[*.?XxFf0-8]" if re.search("[0-8]", row) else "[*.?XxFf]"
    marks = _WORD_OR_SIZE.sub(lambda word: "#" if word[0].strip("XxFf") else word[0], line)
    start = marks[: len(row.rstrip() if re.search("[.0]", row) else row)]  # else blanks are cells
    if start.strip(PADDING) and not re.sub(cell, "", start).strip(PADDING):
        return True
    cells, width = re.findall(cell, marks), len(re.findall(cell, row))
    if len(cells) == width > 1 and not set(cells).isdisjoint("*.?"):
        return True
    apart = "".join(re.findall(rf"(?<![^\s,;:]){cell}+(?![^\s,;:])", line))  # from any word
    nearly_whole = (
        len(apart) > 2 and abs(len(apart) - width) == 1 and not set(apart).isdisjoint("*?")
    )
    return width > 0 and (nearly_whole or set(apart) >= set("*."))
