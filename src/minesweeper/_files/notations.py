"""What the symbols of a grid may mean. docs/formats.md has the same rules as a table."""

from collections.abc import Iterator

from minesweeper._files.records import USE_SYMBOLS, ContentError, Draft, Notation

MINUS_ONE = "\x01"  # stands for -1, so that each cell is one character
SYMBOLS = f"0123456789*.?#-BEFHMUX{MINUS_ONE}"
_MINES = f"*X9{MINUS_ONE}"
_NUMBERS = set("12345678")


def writes_safe_cells(text: str, position: bool) -> bool:
    """Return whether a grid has a symbol for safe cells. If it has, a blank is not one."""
    return any(symbol in text for symbol in ("0.Ee" if position else "0.Ee-"))


def possible(draft: Draft) -> Iterator[Draft]:
    """Yield the draft with each notation that it could be written in."""
    text, position = "".join(draft.lines), draft.request.position
    used = {symbol for symbol in f"{SYMBOLS} " if symbol in text}
    blank = "" if writes_safe_cells(text, position) else " "
    for notation in (_of_position if position else _of_board)(draft, used, blank):
        yield draft._replace(notation=notation)


def _of_board(draft: Draft, used: set[str], blank: str) -> Iterator[Notation]:
    if used <= set("01 "):
        yield Notation("1", safe="0")
    if used >= set(".-"):
        for line, number in zip(draft.lines, draft.line_numbers, strict=True):
            if "--" in line and not line.strip("- "):
                raise ContentError("these dashes may be no row: remove them, or write dots", number)
    zero = "B" if used & set("ME") else ""
    if used & _NUMBERS or draft.gap == " ":
        yield Notation(f"{_MINES}MB", zero=zero + blank, safe=".-E")
    else:  # it shows only the mines
        yield Notation(f"{_MINES}MB", zero=zero, safe=".-E" + blank)


def _of_position(draft: Draft, used: set[str], blank: str) -> Iterator[Notation]:
    zero = "" if "0" in used else "." + blank
    if "E" in used:
        yield Notation(_MINES, hidden="EM", zero="B")
    elif hiding := [symbol for symbol in "?#-UH." if symbol in used and symbol not in zero]:
        yield Notation(_MINES, hidden=hiding[0], zero=zero)
    else:  # no usual symbol stands for hidden cells, so something else may
        mines = [symbol for symbol in _MINES if symbol in used]
        is_drawn = draft.gap == "|" or draft.framed  # for the eye, where a blank is a zero
        if draft.is_sheet and " " in used and not (mines or is_drawn or "0" in used):
            cause = f'an empty field could be hidden or a zero: {USE_SYMBOLS}, using the key ""'
            raise ContentError(cause, draft.line_numbers[0])
        hidden = " " if draft.is_sheet and "0" in used else "." if mines else ""
        yield Notation(_MINES, hidden=hidden, zero=blank)
        shows_only_mines = " " in used and blank and not used & _NUMBERS
        if "*" not in draft.request.symbols.values() and not shows_only_mines:
            yield from (Notation(_MINES, hidden=symbol, zero=zero) for symbol in mines)
