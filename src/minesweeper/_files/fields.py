"""The third stage of the text reader: the ways to split lines into cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from minesweeper._files import blanks
from minesweeper._files.notations import EMPTY, KNOWN, SYMBOL_OF_CODE
from minesweeper._files.request import ContentError, Request, Stage
from minesweeper._files.text import PADDING, USE_SIZE, USE_SYMBOLS, Body, Table

_NUMBER = re.compile(r"-?(0|[1-9][0-9]?)([.,][0-9]{1,30}(E[+-][0-9]{1,3})?)?")
_EDGES = f"{PADDING}|"


def splittings(body: Body, request: Request) -> list[Callable[[Body, Request], Iterator[Table]]]:
    """Return the ways that could suit a body, the likeliest first."""
    text = "\n".join(body.lines)
    has_gaps = re.search(rf"[^\n{_EDGES}][{_EDGES}]++[^\n{_EDGES}]", text)
    if _delimiter(text):
        return [_delimited] if has_gaps else [_delimited, run_together]
    if _writes_safe_cells(text, request):
        top_has_gaps = has_gaps and "\n" not in text[: has_gaps.start()].lstrip()
        return [_separated] if top_has_gaps else [run_together, _separated]
    if re.search(r"\S\S", text):
        return [_separated, _one_character] if "-1" in text else [_one_character]
    if re.search(r"\S \S", text) or not has_gaps:  # so wider gaps are blank cells, and no spacing
        return [two_characters, _one_character]
    return [two_characters, _separated, _one_character]


def _writes_safe_cells(text: str, request: Request) -> bool:
    """Blanks are cells only in a grid that does not."""
    return any(symbol in text for symbol in ("0.Ee" if request.position else "0.Ee-"))


def _delimiter(text: str) -> str:
    """A tab that only indents is none."""
    if "\t" in text and (re.search(r"[^\n\t]\t", text) or not re.search(r"\S.*\S", text)):
        return "\t"
    return next((mark for mark in ";,|" if mark in text), "")


class _Symbols(dict[str, str]):
    """Maps a field to the one character that stands for it, or raises a KeyError."""

    def __missing__(self, field: str) -> str:
        plain = field.strip(' "').upper()
        if _NUMBER.fullmatch(plain) and (code := float(plain.replace(",", "."))) in SYMBOL_OF_CODE:
            return self.setdefault(field, SYMBOL_OF_CODE[int(code)])
        if plain not in self:
            raise KeyError(field.strip())
        return self.setdefault(field, self[plain])


def of_fields(rows: Iterable[list[str]], body: Body, request: Request) -> Body:
    """Return the body with one character for each field, and a blank for an empty one."""
    symbols = _Symbols(zip(KNOWN, KNOWN, strict=True), TRUE="*", FALSE=".")
    symbols[""] = request.symbols.get("", " ")
    lines: list[str] = []
    try:
        for row in rows:
            request.check(len(lines) * len(row))
            lines.append("".join(map(symbols.__getitem__, row)))
    except (KeyError, csv.Error) as error:
        cause = f"{error.args[0]!r:.30} is not a cell: {USE_SYMBOLS}"
        raise ContentError(cause, body.line_numbers[len(lines)]) from None
    return replace(body, lines=lines)


def _of_characters(body: Body, lines: list[str], blank: str = " ") -> Body:
    no_cell = re.compile(f"[^{blank}{re.escape(KNOWN)}]", re.IGNORECASE | re.ASCII)
    for line, number in zip(lines, body.line_numbers, strict=True):
        if unknown := no_cell.search(line):
            raise ContentError(f"{unknown[0]!r} is not a cell: {USE_SYMBOLS}", number)
    return replace(body, lines=list(map(str.upper, lines)))


def run_together(body: Body, request: Request) -> Iterator[Table]:
    """Read a character for each cell, with nothing between them."""
    body = body.trimmed(_EDGES)
    request.check(len(body.lines) * len("".join(body.lines[:1]).strip(_EDGES)))
    yield _of_characters(body, [line.strip(_EDGES) for line in body.lines], blank="").table()


def _separated(body: Body, request: Request) -> Iterator[Table]:
    yield of_fields((line.strip(_EDGES).split() for line in body.lines), body, request).table()


def _one_character(body: Body, request: Request) -> Iterator[Table]:
    for restored in blanks.unstripped(_of_characters(body, list(map(str.expandtabs, body.lines)))):
        yield from blanks.tables(restored, request, _blank(restored, request), "one")


def two_characters(body: Body, request: Request) -> Iterator[Table]:
    """Read what `render_text` writes."""
    for restored in blanks.unstripped(_of_characters(body, list(map(str.expandtabs, body.lines)))):
        for offset in 0, 1:
            if not any(line[1 - offset :: 2].strip() for line in restored.lines):
                padding = " " if offset and body.framed else ""  # between the cells and the bars
                lines = [line.removesuffix(padding)[offset::2] for line in restored.lines]
                halved = replace(restored, lines=lines, indent=body.indent // 2)
                yield from blanks.tables(halved, request, " ", "two")


def _blank(body: Body, request: Request) -> str:
    """A blank is a zero, but beside mines alone it is any safe cell."""
    is_mask = not request.position and not re.search("[1-8]", "".join(body.lines))
    return "." if is_mask else " "


def _delimited(body: Body, request: Request) -> Iterator[Table]:
    delimiter = _delimiter("\n".join(body.lines))
    lines = (line if line.strip(" ") or body.framed else "" for line in body.lines)
    # Line by line, so that a stray quote cannot swallow the rows below it.
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    sheet = of_fields(rows, body, request)
    for restored in blanks.unstripped(sheet) if delimiter == "\t" else [sheet]:
        yield from of_sheet(restored, request)


def of_sheet(sheet: Body, request: Request) -> Iterator[Table]:
    """Yield the tables of what `of_fields` returned."""
    text = "".join(sheet.lines)
    if not _writes_safe_cells(text, request):
        yield from blanks.tables(sheet, request, _blank(sheet, request), "sheet")
        return
    leaves_hidden_empty = request.position and " " in text and not re.search("[?#UHE.-]", text)
    if leaves_hidden_empty and sheet.stripped and not sheet.rows:
        cause = f"hidden cells may have been stripped from its edges: {USE_SIZE}"
        raise ContentError(cause, sheet.line_numbers[0], Stage.FIT)
    if leaves_hidden_empty:
        yield from blanks.tables(sheet, request, EMPTY, "sheet")
    if not leaves_hidden_empty or re.search("[^ 0-8F]", text):  # a mine's symbol may mean hidden
        yield blanks.solid(sheet)
