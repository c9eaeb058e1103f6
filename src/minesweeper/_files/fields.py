"""The ways to split lines into cells. Each leaves one character for a cell, in upper case."""

import csv
import functools
import re
import reprlib
from collections.abc import Iterable, Iterator

from minesweeper._files.edges import mark_stripped
from minesweeper._files.notations import MINUS_ONE, SYMBOLS, writes_safe_cells
from minesweeper._files.records import PADDING, USE_SYMBOLS, ContentError, Draft

_NUMBER = re.compile(r"-?(0|[1-9][0-9]?)([.,][0-9]{1,30})?(E[+-][0-9]{1,3})?")
_EDGES = f"{PADDING}|"
_SYMBOL_OF_CODE = dict(enumerate(f"{MINUS_ONE}0123456789?F", -1))
_SYMBOL_OF_WORD = {symbol: symbol for symbol in SYMBOLS} | {"TRUE": "*", "FALSE": ".", "": " "}
_NO_CELL = f"is not a cell: correct it, or {USE_SYMBOLS}"


def splittings(draft: Draft) -> list[Iterator[Draft]]:
    """Return the results of each way to split these lines, the likeliest way first."""
    draft = draft._replace(lines=list(map(draft.request.respell, draft.lines)))
    text = "\n".join(draft.lines)
    if delimiter := _delimiter(text):
        if re.search(f"[^\n{_EDGES}]{{2}}", text):  # a field may then be a whole row
            return [_delimited(draft, delimiter), run_together(draft)]
        return [_delimited(draft, delimiter)]
    if writes_safe_cells(draft):
        top_has_gaps = " " in text.lstrip().partition("\n")[0].strip(_EDGES)
        return [_words(draft)] if top_has_gaps else [run_together(draft), _words(draft)]
    ways = [_spaced(draft, 2), _one_character(draft)]
    if re.search(r"\S ?\S", text) is None and (gaps := re.findall(r"(?<=\S) ++(?=\S)", text)):
        return [_words(draft), _spaced(draft, 1 + len(min(gaps))), *ways]  # every gap is wide
    return [_words(draft), *ways] if "-1" in text or draft.cols == 1 else ways


def _delimiter(text: str) -> str:
    """Return the character between fields, or "". Tabs that only indent do not count."""
    if "\t" in text and (re.search(r"[^\n\t]\t", text) or not re.search(r"\S.*\S", text)):
        return "\t"
    return next((mark for mark in ";,|" if mark in text), "")


def _delimited(draft: Draft, delimiter: str) -> Iterator[Draft]:
    lines = (line if line.strip(" ") or draft.framed else "" for line in draft.lines)
    # Line by line, so that a stray quote cannot swallow the rows below it.
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    for sheet in of_fields(draft._replace(gap=delimiter), rows):
        yield mark_stripped(sheet) if delimiter == "\t" else sheet


def _words(draft: Draft) -> Iterator[Draft]:
    rows = (line.strip(_EDGES).split() for line in draft.lines)
    return of_fields(draft._replace(framed=True), rows)


def of_fields(draft: Draft, rows: Iterable[list[str]]) -> Iterator[Draft]:
    """Read rows that are already split. An empty field becomes a blank."""
    symbol, empty = functools.cache(_symbol), draft.request.symbols.get("", " ")
    lines, height = [], len(draft.filled())
    try:
        for row in rows:
            lines.append("".join(map(symbol, row)).replace(" ", empty))
            draft.request.check(height * len(lines[-1].strip()))
    except (KeyError, csv.Error) as error:
        cause = f"{reprlib.repr(error.args[0])} {_NO_CELL}"
        raise ContentError(cause, draft.line_numbers[len(lines)]) from None
    yield draft._replace(lines=lines)


def _symbol(field: str) -> str:
    """Return the one character that stands for a field, or raise a KeyError."""
    word = field.strip(' "').upper()
    if _NUMBER.fullmatch(word) and (code := float(word.replace(",", "."))) in _SYMBOL_OF_CODE:
        return _SYMBOL_OF_CODE[int(code)]
    if word not in _SYMBOL_OF_WORD:
        raise KeyError(field.strip())
    return _SYMBOL_OF_WORD[word]


def run_together(draft: Draft) -> Iterator[Draft]:
    """Read a character for each cell, with nothing between them and no blank cell."""
    lines = [line.strip(_EDGES) for line in draft.lines]
    yield _of_characters(draft._replace(framed=True), lines, SYMBOLS)


def _one_character(draft: Draft) -> Iterator[Draft]:
    lines = list(map(str.expandtabs, draft.lines))
    yield mark_stripped(_of_characters(draft, lines, f"{SYMBOLS} "))


def _spaced(draft: Draft, width: int) -> Iterator[Draft]:
    """Read cells that take `width` characters each. Those of `render_text` take two."""
    (draft,) = _one_character(draft)
    offset = draft.indent() % width
    padding = " " if offset and draft.framed else ""  # between the cells and the bars
    lines = [line.removesuffix(padding)[offset::width] for line in draft.lines]
    if "".join(lines).replace(" ", "") == "".join(draft.lines).replace(" ", ""):
        yield draft._replace(lines=lines, gap=" ")


def _of_characters(draft: Draft, lines: list[str], symbols: str) -> Draft:
    without_cells = str.maketrans("", "", symbols + symbols.lower())
    for line, number in zip(lines, draft.line_numbers, strict=True):
        if unknown := line.translate(without_cells):
            raise ContentError(f"{unknown[0]!r} {_NO_CELL}", number)
    return draft._replace(lines=list(map(str.upper, lines)))
