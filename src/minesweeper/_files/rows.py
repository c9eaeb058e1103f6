"""The ways to split lines of text into rows of symbols."""

from __future__ import annotations

import io
import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from minesweeper._files.notations import KNOWN, USE_SYMBOLS, Symbols, symbols_of, used_in
from minesweeper._files.storage import ContentError

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from minesweeper._files.request import Request

PADDING = " \t,;"
_NEAR = 1 << 16  # as far from an end as is worth a look of its own
_SPLIT = "an empty line splits the grid, but a file holds one board"

_INDENT = "the blanks before each row were read as an indent, but some could be zeros"
_MISALIGNED = r"^(?:. )*+.[^ \n]"  # not as `render_text` writes


class Block(NamedTuple):
    """Lines of a file, and the number of each. Work on one takes no Python step for each line."""

    text: str
    lines: range | list[int]
    framed: bool = False  # its edges are marked, so that no blank can be padding

    @classmethod
    def of(cls, text: str, first: int) -> Block:
        """Return consecutive lines."""
        return cls(text, range(first, first + text.count("\n") + 1))

    def part(self, start: int, end: int | None = None) -> Block:
        """Return the lines between two offsets."""
        return self._replace(
            text=self.text[start:end], lines=self.lines[self.text.count("\n", 0, start) :]
        )

    def bounds(self, blanks: str) -> tuple[int, int]:
        """Return the offsets between the lines at both ends that hold nothing but these."""
        text = self.text
        if not (first := re.search(rf"[^\n{blanks}]", text)):
            return 0, 0
        tail = text[-_NEAR:] if text[-_NEAR:].strip(f"{blanks}\n") else text  # a copy costs
        end = text.find("\n", len(text) - len(tail) + len(tail.rstrip(f"{blanks}\n")))
        return text.rfind("\n", 0, first.start()) + 1, len(text) if end < 0 else end

    def trimmed(self, blanks: str = PADDING) -> Block:
        """Drop those lines."""
        return self.part(*self.bounds(blanks))

    def line_at(self, offset: int) -> int:
        """Return the number of the line that holds an offset."""
        return self.lines[self.text.count("\n", 0, offset)]

    def refuse(self, pattern: str, cause: str) -> None:
        """Raise if any line matches. `cause` may show the match as {}."""
        if found := re.search(pattern, self.text, re.MULTILINE):
            raise ContentError(cause.format(f"{found[0]!r:.30}"), self.line_at(found.start()))

    def has_any(self, symbols: str) -> bool:
        """Return whether any of these is in the text."""
        return any(symbol in self.text for symbol in symbols)


def _is_even(text: str) -> bool:
    """Whether all its lines are equally long."""
    step = text.find("\n") % (len(text) + 1) + 1
    ends = text[step - 1 :: step]
    return (len(text) + 1) % step == 0 and text.count("\n") == ends.count("\n") == len(ends)


def rectangle(block: Block, request: Request, step: int = 1) -> Symbols:
    """Read every character as a cell, or every second one."""
    text = block.text
    if not text:
        raise ContentError("it holds no grid")
    width = text.find("\n") % (len(text) + 1)
    rows, cols, even = (
        (len(text) + 1) // (width + 1),
        -(-width // step),
        width > 0 and _is_even(text),
    )
    if even:
        request.check(rows * cols)
        grid = np.ndarray(
            (rows, width), np.uint8, text.encode("ascii", "replace"), strides=(width + 1, 1)
        )
    if step == 2 and not (even and (grid[:, 1::2] == ord(" ")).all()):
        block.refuse(_MISALIGNED, "the cells are not two characters apart")
    if not even:
        block.refuse(r"^$", _SPLIT)
    if unknown := (used := used_in(text)) - KNOWN:
        block.refuse(
            "~", f"{{}} is a hole, and files hold only classic boards; or else {USE_SYMBOLS}"
        )
        block.refuse(rf"(?i:[{re.escape(''.join(unknown))}])", f"{{}} is not a cell: {USE_SYMBOLS}")
    if not even:
        ragged = re.search(rf"^(?!.{{{width}}}$).*", text, re.MULTILINE)
        assert ragged
        cause = f"this row has {-(-len(ragged[0]) // step)} cells, but the first has {cols}"
        raise ContentError(cause, block.line_at(ragged.start()))
    cells = np.ascontiguousarray(grid[:, ::step])
    return Symbols(cells, used if step == 1 or ord(" ") in cells else used - {" "}, block.lines)


def separated(block: Block, request: Request) -> Symbols:
    """Read a symbol for every cell, with or without separators, amid any padding."""
    block = block.trimmed()
    if not block.has_any(PADDING):
        return rectangle(block, request)
    if has_columns := re.search(r"[^\s,;][ \t,;]++[^\s,;]", block.text):  # not mere margins
        for part in block.part(0, _NEAR), block:  # the start first, which is quick
            data = np.frombuffer(part.text.encode("ascii", "replace"), np.uint8)
            is_symbol = (data > ord(" ")) & (data != ord(",")) & (data != ord(";"))
            if (is_symbol[1:] & is_symbol[:-1]).any():
                cause = f"{{}} is not one cell, in a grid with separators: {USE_SYMBOLS}"
                block.refuse(r"[^\n \t,;]{2,30}", cause)
    bare = block._replace(text=block.text.translate(dict.fromkeys(map(ord, PADDING))))
    request.check(len(bare.text) - bare.text.count("\n"))
    if has_columns and block.has_any("\t,;"):
        marks = block._replace(text=block.text.translate(str.maketrans("\t;", ",,", " ")))
        if ",," in marks.text:
            marks.refuse(r"(?<=[^,\n]),{2,}+(?=[^,\n])", "a cell is empty")
        indent = len(marks.text) - len(marks.text.lstrip(","))
        if indent or "\n," in marks.text:
            marks.refuse(
                rf"^(?!,{{{indent}}}[^,])(?=,*+[^,\n])",
                "this row does not start in the first row's column",
            )
    return rectangle(bare, request)


def spreadsheet(block: Block, request: Request) -> Symbols:
    """Read fields, of which the empty ones are cells too."""
    block = block.trimmed(" ")
    block = block._replace(text=block.text.translate(str.maketrans("\t;", ",,", " ")))
    request.check(block.text.count(","))
    block.refuse(r"[^\n,]{2,30}", f"{{}} is not one cell: {USE_SYMBOLS}")
    text = f"\n{block.text}\n"
    for empty, blank in (",,", ", ,"), (",,", ", ,"), ("\n,", "\n ,"), (",\n", ", \n"):
        text = text.replace(empty, blank)
    found = rectangle(block._replace(text=text[1:-1].replace(",", "")), request)
    if block.lines[0] > 1 and not block.framed and (found.cells[0] == ord(" ")).all():
        return found._replace(
            doubt=f"the empty row on line {block.lines[0]} was read as cells, but could be a margin"
        )
    return found


def one_character(block: Block, request: Request, step: int = 1) -> Symbols:
    """A line of spaces is a row, unless it lies outside the grid and has another length."""
    text = block.text
    start, end = block.bounds(" ")
    if start == end:
        start, end = block.bounds("")
    width = text.find("\n", start) % (len(text) + 1) - start
    longest = -(-width // step) * step  # the space after a row's last cell is optional
    row = re.compile(rf"^ {{{max(1, longest - step + 1)},{max(1, longest)}}}$", re.MULTILINE)
    rows = [
        found.span()
        for span in [(0, start), (end, len(text))]
        for found in row.finditer(text, *span)
    ]
    inner = (
        block.part(min(start, rows[0][0]), max(end, rows[-1][1]))
        if rows
        else block.part(start, end)
    )
    if step == 2 and width and not _is_even(inner.text):
        inner = inner._replace(
            text=re.sub(rf"^(.{{{longest - 1}}}) $", r"\1", inner.text, flags=re.MULTILINE)
        )
    found = rectangle(inner, request, step)
    return found if block.framed else found._replace(doubt=_margin_doubt(block, inner, found, step))


def two_characters(block: Block, request: Request) -> Symbols:
    """Read what `render_text` writes."""
    if block.framed and not re.search("^[^ ]", block.text, re.MULTILINE) and not _is_printed(block):
        block = block._replace(text=block.text.replace("\n ", "\n")[1:])
    return one_character(block, request, 2)


def stripped(block: Block, request: Request) -> Symbols:
    """Read what `render_text` writes, after its lines were stripped or indented."""
    inner = block.trimmed(" ")
    lines = inner.text.split("\n")
    request.check(len(lines) * max(len(line.strip()) for line in lines) // 2)
    if len(set(map(len, lines))) > 1:
        lines = [line.rstrip() for line in lines]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    is_open = all(line[indent : indent + 1] in " 12345678" for line in lines)
    width, margin = max(map(len, lines)), 0 if is_open and indent % 2 == 0 else indent
    request.check(len(lines) * (width - margin) // 2)
    inner = inner._replace(text="\n".join(line and line.ljust(width)[margin:] for line in lines))
    found = rectangle(inner, request, 2)
    return found._replace(
        doubt=_INDENT if margin > 1 and is_open else _margin_doubt(block, inner, found, 2)
    )


def _is_printed(block: Block) -> bool:
    return not re.search(_MISALIGNED, block.text, re.MULTILINE)


def _is_open(edge: np.ndarray) -> bool:
    """Whether zeros could lie beyond these cells."""
    return not edge.tobytes().strip(b" 12345678")


def _margin_doubt(block: Block, inner: Block, found: Symbols, step: int) -> str | None:
    """Where a zero is a blank, nothing tells a margin from a row or a column of zeros."""
    has_blanks = " " in found.used
    if (found.cells[:, 0] == ord(" ")).all():
        return "the blanks before each row were read as zeros, but could be an indent"
    if (
        step == 1
        and has_blanks
        and ((found.cells == ord(" ")) == np.arange(found.cells.shape[1]) % 2).all()
    ):
        return "the blanks between the columns were read as cells, but could be spacing"
    intact = " \n" in block.text or block.text.endswith(" ")
    if step == 1 and not has_blanks and found.cells.shape[1] > 1:
        return None
    above = inner.lines[0] > block.lines[0] and (not intact or block.text.startswith(" "))
    if above and _is_open(found.cells[0]):
        return (
            f"the empty line above line {inner.lines[0]} was read as a margin, but could be zeros"
        )
    below = block.text[-_NEAR:].rstrip("\n").rpartition("\n")[2].isspace()
    if intact and not (below and inner.text[-_NEAR:].rpartition("\n")[2].strip()):
        return None
    if (intact or block.text.endswith("\n\n")) and _is_open(found.cells[-1]):
        return "the empty line below the grid was read as a margin, but could be zeros"
    if has_blanks and (
        _is_open(found.cells[:, -1]) or (block.text.endswith("\n") and _is_open(found.cells[-1]))
    ):
        return "its trailing spaces are gone, so zeros at its right or bottom edge could be too"
    return None


def numbers(block: Block, request: Request) -> Symbols:
    """Read numbers of any length, as NumPy and pandas write them."""
    block = block.trimmed()
    if not used_in(block.text) <= set(f"0123456789+-.E{PADDING}"):
        raise ContentError("it is no table of numbers", depth=-1)
    block.refuse(r"^ *$", _SPLIT)
    text = block.text.translate(str.maketrans("\t;", ",,"))
    first = text[: text.find("\n") % (len(text) + 1)]
    request.check(
        (text.count("\n") + 1)
        * (first.count(",") + 1 if "," in first else first.strip().count(" ") // 4 + 1)
    )
    if re.search(r"(?<![\d.+-])0\d|\d{3}(?<![.\d]\d{3})|(?<!\d)\.|\.(?!\d)", first):
        raise ContentError("it is no table of numbers", depth=-1)
    try:
        table = np.loadtxt(
            io.StringIO(text), np.float32, delimiter="," if "," in text else None, ndmin=2
        )
    except ValueError:
        raise ContentError("it is no table of numbers", depth=-1) from None
    request.check(table.size)
    return symbols_of(table, block.lines)


def _shifts(block: Block) -> bool:
    """Whether it looks printed, with blank cells that `separated` would drop."""
    inner = block.trimmed(" ").text
    if "  " not in inner or inner.count("\n") > 1 << 20:
        return False
    layouts = set(re.sub(r"[^ \n]", "#", inner).replace(" \n", "\n").split("\n"))
    columns = {found.start() % 2 for layout in layouts for found in re.finditer("#", layout)}
    return len(columns) == 1 and len({layout.rstrip() for layout in layouts}) > 1


def splittings(
    block: Block, request: Request, *, ours: bool
) -> Iterator[Callable[[Block, Request], Symbols]]:
    """Yield the ways that could suit a block, best first. Blanks are cells only if no safe cell is
    written as anything else."""
    has_zeros = block.has_any("0." if ours else "0.Ee" + ("" if request.position else "-"))
    has_numbers = block.has_any(
        "12345678?Ff" if ours else "123456789?Ff#-UuHh" + "Xx" * request.position
    )
    if not has_zeros and block.has_any("\t,;"):
        yield spreadsheet
    elif not has_zeros:
        yield one_character
        if has_numbers:
            yield two_characters
            if _shifts(block) or not (ours or _is_printed(block)):
                if ours:
                    return
                yield stripped
                if _shifts(block):
                    yield _unevenly_spaced
                    return
    if has_numbers or has_zeros or (block.framed and not ours):
        yield separated if has_zeros or not block.has_any(" ") else _evenly_spaced
    if not ours and block.has_any("0123456789"):
        yield numbers


def _evenly_spaced(block: Block, request: Request) -> Symbols:
    found, inner = separated(block, request), block.trimmed()
    if re.match(r" +\S \S| +\S *$", inner.text, re.MULTILINE) and _is_open(found.cells[:, 0]):
        return found._replace(doubt=_INDENT)
    if inner.text.endswith("   ") and inner.text.count("   \n") == inner.text.count("\n"):
        return found._replace(doubt="the blanks after each row were dropped, but could be zeros")
    return found._replace(
        doubt=_margin_doubt(block, inner, found, 2 if " " in inner.text.strip() else 1)
    )


def _unevenly_spaced(block: Block, request: Request) -> Symbols:
    doubt = "its uneven blanks were read as spacing, but could be zeros"
    return separated(block, request)._replace(doubt=doubt)
