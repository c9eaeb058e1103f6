"""The second stage of the text reader: the ways to split lines into cells."""

import csv
import functools
import re
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from minesweeper._files import blanks
from minesweeper._files.notations import KNOWN, MINUS_ONE
from minesweeper._files.records import PADDING, USE_SIZE, USE_SYMBOLS, Body, ContentError, Stage

_NUMBER = re.compile(r"-?(0|[1-9][0-9]?)([.,][0-9]{1,30})?(E[+-][0-9]{1,3})?")
_EDGES = f"{PADDING}|"
_SYMBOL_OF_CODE = dict(enumerate(f"{MINUS_ONE}0123456789?F", -1))
_SYMBOL_OF_WORD = {symbol: symbol for symbol in KNOWN} | {"TRUE": "*", "FALSE": ".", "": " "}


def splittings(body: Body) -> list[Iterator[Body]]:
    """Return the tables of each way to split these lines into cells, the likeliest way first."""
    text = "\n".join(body.lines)
    if delimiter := _delimiter(text):
        if re.search(f"[^\n{_EDGES}]{{2}}", text):  # a field may then be a whole row
            return [_delimited(body, delimiter), run_together(body)]
        return [_delimited(body, delimiter)]
    if _writes_safe_cells(body):
        top_has_gaps = " " in text.lstrip().partition("\n")[0].strip(_EDGES)
        return [_separated(body)] if top_has_gaps else [run_together(body), _separated(body)]
    has_only_wide_gaps = re.search(r"\S  ++\S", text) and not re.search(r"\S ?\S", text)
    if has_only_wide_gaps or "-1" in text or body.cols == 1:
        return [_two_characters(body), _separated(body), _one_character(body)]
    return [_two_characters(body), _one_character(body)]


def _writes_safe_cells(body: Body) -> bool:
    """Return whether the grid has a symbol for safe cells. If it has, blanks are not cells."""
    text = "".join(body.lines)
    return any(symbol in text for symbol in ("0.Ee" if body.request.position else "0.Ee-"))


def _delimiter(text: str) -> str:
    """Return the character between fields, or "". Tabs that only indent do not count."""
    if "\t" in text and (re.search(r"[^\n\t]\t", text) or not re.search(r"\S.*\S", text)):
        return "\t"
    return next((mark for mark in ";,|" if mark in text), "")


def _symbol(field: str) -> str:
    """Return the one character that stands for a field, or raise a KeyError."""
    word = field.strip(' "').upper()
    if _NUMBER.fullmatch(word) and (code := float(word.replace(",", "."))) in _SYMBOL_OF_CODE:
        return _SYMBOL_OF_CODE[int(code)]
    if word not in _SYMBOL_OF_WORD:
        raise KeyError(field.strip())
    return _SYMBOL_OF_WORD[word]


def of_fields(rows: Iterable[list[str]], body: Body) -> Body:
    """Return the body with one character for each field, and a blank for an empty one."""
    symbol, empty = functools.cache(_symbol), body.request.symbols.get("", " ")
    lines, height = [], len(body.filled())
    try:
        for row in rows:
            lines.append("".join(map(symbol, row)).replace(" ", empty))
            body.request.check(height * len(lines[-1].strip()))
    except (KeyError, csv.Error) as error:
        cause = f"{reprlib.repr(error.args[0])} is not a cell: correct it, or {USE_SYMBOLS}"
        raise ContentError(cause, body.line_numbers[len(lines)]) from None
    return replace(body, lines=lines)


def _of_characters(body: Body, lines: list[str], blank: str = " ") -> Body:
    without_cells = str.maketrans("", "", f"{blank}{KNOWN}{KNOWN.lower()}")
    for line, number in zip(lines, body.line_numbers, strict=True):
        if unknown := line.translate(without_cells):
            cause = f"{unknown[0]!r} is not a cell: correct it, or {USE_SYMBOLS}"
            raise ContentError(cause, number)
    return replace(body, lines=list(map(str.upper, lines)))


def run_together(body: Body) -> Iterator[Body]:
    """Read a character for each cell, with nothing between them."""
    body = body.trimmed(_EDGES)
    body.request.check(len(body.lines) * len("".join(body.lines[:1]).strip(_EDGES)))
    yield _of_characters(body, [line.strip(_EDGES) for line in body.lines], blank="").table()


def _separated(body: Body) -> Iterator[Body]:
    yield of_fields((line.strip(_EDGES).split() for line in body.lines), body).table()


def _blank(body: Body) -> str:
    """Return what a blank means: a zero, or any safe cell in a board that has no numbers."""
    return " " if body.request.position or re.search("[1-8]", "".join(body.lines)) else "."


def _with_blanks(body: Body) -> Body:
    return blanks.mark_stripped(_of_characters(body, list(map(str.expandtabs, body.lines))))


def _one_character(body: Body) -> Iterator[Body]:
    body = replace(_with_blanks(body), blank=_blank(body))
    yield from blanks.tables(body, least_indent=2)  # nobody indents by one


def _two_characters(body: Body) -> Iterator[Body]:
    """Read what `render_text` writes, where every other character is a space."""
    body = _with_blanks(body)
    for offset in 0, 1:
        if not any(line[1 - offset :: 2].strip() for line in body.lines):
            padding = " " if offset and body.framed else ""  # between the cells and the bars
            lines = [line.removesuffix(padding)[offset::2] for line in body.lines]
            yield from blanks.tables(replace(body, lines=lines))


def _delimited(body: Body, delimiter: str) -> Iterator[Body]:
    lines = (line if line.strip(" ") or body.framed else "" for line in body.lines)
    # Line by line, so that a stray quote cannot swallow the rows below it.
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    sheet = of_fields(rows, body)
    text = "".join(sheet.lines)
    is_drawn = delimiter == "|" or body.framed  # for the eye, where a blank is a zero
    if body.request.position and " " in text and not is_drawn and not text.strip(" 12345678F"):
        cause = f'an empty field could be hidden or a zero: {USE_SYMBOLS}, using the key ""'
        raise ContentError(cause, sheet.line_numbers[0], Stage.FIT)
    yield from of_sheet(blanks.mark_stripped(sheet) if delimiter == "\t" else sheet)


def of_sheet(sheet: Body) -> Iterator[Body]:
    """Yield each table that a sheet could hold. A sheet is a body that `of_fields` returned."""
    text = "".join(sheet.lines)
    if not _writes_safe_cells(sheet):
        sheet = replace(sheet, blank=_blank(sheet))
        gap_below_title = sheet.titled and "".join(sheet.trimmed("").lines[:1]).isspace()
        if sheet.blank == "." and not (sheet.rows or sheet.stripped or gap_below_title):
            sheet = replace(sheet, framed=True)  # a mask has no numbers to show where it ends
        yield from blanks.tables(sheet, is_sheet=True)
        return
    if sheet.request.position and " " in text and not re.search("[?#UHE.-]", text):
        if sheet.stripped and not sheet.rows:
            cause = f"empty fields (hidden cells) may be missing from the grid's edges: {USE_SIZE}"
            raise ContentError(cause, sheet.line_numbers[0], Stage.FIT)
        yield replace(sheet, blank="?").table()
        if not re.search("[^ 0-8F]", text):  # no symbol for mines could mean hidden instead
            return
    core = blanks.core_of(sheet)  # no cell is empty, so empty fields are only margins
    for row, number in zip(core.lines, core.line_numbers, strict=True):
        if " " in row:
            cause = f'a cell is empty: fill it in, or {USE_SYMBOLS}, using the key ""'
            raise ContentError(cause, number)
    yield core.table()
