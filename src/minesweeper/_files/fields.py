"""The ways to split lines into cells. Each leaves one character for a cell, in upper case."""

import csv
import functools
import re
import reprlib
from collections.abc import Iterable, Iterator

from minesweeper._files.notations import MINUS_ONE, SYMBOLS, writes_safe_cells
from minesweeper._files.records import PADDING, USE_SYMBOLS, ContentError, Draft

_NUMBER = re.compile(r"-?(0|[1-9][0-9]?)([.,][0-9]{1,30})?(E[+-][0-9]{1,3})?")
_EDGES = f"{PADDING}|"
_LONG_FIRST_FIELD = re.compile(f"[\n{_EDGES}]*+[^\n{_EDGES}]{{2}}")
_SYMBOL_OF_CODE = dict(enumerate(f"{MINUS_ONE}0123456789?F", -1))
_SYMBOL_OF_WORD = {symbol: symbol for symbol in SYMBOLS} | {"TRUE": "*", "FALSE": ".", "": " "}
_WITHOUT_CELLS = str.maketrans("", "", f"{SYMBOLS}{SYMBOLS.lower()} ")
_NO_CELL = f"is not a cell: correct it, or {USE_SYMBOLS}"


def splittings(draft: Draft) -> list[Iterator[Draft]]:
    """Return the results of each way to split these lines, the likeliest way first."""
    lines = list(map(draft.request.respell, draft.lines)) if draft.request.symbols else draft.lines
    text = "\n".join(lines)
    gap = _delimiter(text)
    blank = gap or " "
    # Stripping leaves no blank at the end of any line, or none at the end of the text.
    keeps_ends = f"{blank}\n" in f"{text}\n" and text[-1].isspace()
    is_whole = keeps_ends or draft.framed or draft.tabbed_header
    draft = draft._replace(lines=lines, gap=gap, stripped=blank.isspace() and not is_whole)
    if gap:
        is_long = _LONG_FIRST_FIELD.match(text)  # and so perhaps a whole row
        return [_delimited(draft), run_together(draft)] if is_long else [_delimited(draft)]
    words = of_fields(draft._replace(framed=True), (line.strip(_EDGES).split() for line in lines))
    if writes_safe_cells(text, draft.request.position):
        top_has_gaps = " " in text.lstrip().partition("\n")[0].strip(_EDGES)
        return [words] if top_has_gaps else [run_together(draft), words]
    aligned = [_aligned(draft, 2), _aligned(draft, 1)]  # in which a blank can be a cell
    if re.search(r"\S ?\S", text) is None and (gaps := re.findall(r"(?<=\S) ++(?=\S)", text)):
        return [words, _aligned(draft, 1 + len(min(gaps))), *aligned]  # every gap is wide
    may_not_line_up = "-1" in text or draft.cols == 1
    return [words, *aligned] if may_not_line_up else aligned


def _delimiter(text: str) -> str:
    """Return the character between fields, or "". Tabs that only indent do not count."""
    if "\t" in text and (re.search(r"[^\n\t]\t", text) or not re.search(r"\S.*\S", text)):
        return "\t"
    return next((mark for mark in ";,|" if mark in text), "")


def _delimited(draft: Draft) -> Iterator[Draft]:
    """Each line is read by itself, so that a stray quote cannot swallow the rows below it."""
    reader = functools.partial(csv.reader, delimiter=draft.gap, skipinitialspace=True)
    return of_fields(draft, (next(reader([line.rstrip(" ")])) for line in draft.lines))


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
    return _aligned(draft._replace(lines=lines, framed=True), 1)


def _aligned(draft: Draft, width: int) -> Iterator[Draft]:
    """Read cells of `width` characters each, or yield nothing if the symbols do not line up."""
    if rows := draft.filled():  # a grid that is too large is refused before any pass over it
        draft.request.check(len(rows) * (len(draft.lines[rows.start].strip()) // width))
    draft = draft._replace(lines=[line.expandtabs() for line in draft.lines])
    for line, number in zip(draft.lines, draft.line_numbers, strict=True):
        if unknown := line.translate(_WITHOUT_CELLS):
            raise ContentError(f"{unknown[0]!r} {_NO_CELL}", number)
    offset = draft.indent() % width
    padding = " " if offset and draft.framed else ""  # between the cells and the bars
    lines = [line.removesuffix(padding)[offset::width].upper() for line in draft.lines]
    kept, written = "".join(lines), "".join(draft.lines)
    if len(kept) - kept.count(" ") == len(written) - written.count(" "):  # no symbol is skipped
        yield draft._replace(lines=lines, gap=" " if width > 1 else "")
