"""Cutting a text into the boards that it holds, and recognising the format of each."""

import re
from collections.abc import Iterator

from minesweeper._files import jsminesweeper, links, mbf, metasweeper, mine_list, readings
from minesweeper._files.records import PADDING, ContentError, Draft, Reading, Request
from minesweeper._files.surroundings import below_title, counts_in, is_title

# Over a row of mines, these lines are rows of numbers, although they seem to state their width.
_OVER_MINES = [2, 2], [2, 3, 2]
_MINES = {"*", "x", "X", "9", "-1"}
_LINES_FOR_A_HINT = 2000  # enough to notice a second board, and quick
# Only blanks, a contest's last line, or a divider.
_NO_BOARD = re.compile(r"\s*+(?:0[ \t]++0|-{3,}+|={3,}+)?\s*+")


def read(text: str, request: Request, many: bool) -> Iterator[Reading]:
    """Yield the grid, or each of the grids if `many` are asked for."""
    draft = request.draft(text)
    try:
        if text.lstrip().startswith(metasweeper.SIGNATURE):
            yield metasweeper.read(draft)
        else:
            yield from map(_one_grid, _parts(draft) if many else [draft])
    except ContentError as error:
        if many or request.position or len(_parts(draft.part(0, _LINES_FOR_A_HINT))) < 2:
            raise
        cause = f"{error}. If the file holds several boards, load_boards reads them all"
        raise ContentError(cause, error.line) from None


def _one_grid(draft: Draft) -> Reading:
    draft = below_title(draft)
    content = draft.trimmed()
    last = "".join(content.lines[-1:])
    try:
        if len(content.lines) == 1 and links.is_link(last):
            return draft.request.board(links.read(last.strip(), draft.request))
        if mbf.is_mbf(data := mbf.from_hex("\n".join(content.lines))):
            return draft.request.board(mbf.decode(data))
        if mine_list.is_list(last) and not draft.request.symbols:
            return mine_list.read(draft.part(0, draft.filled().stop))
    except ContentError as error:
        raise ContentError(str(error), content.line_numbers[-1]) from None
    return jsminesweeper.read(content) or readings.read(draft)


def _parts(draft: Draft) -> list[Draft]:
    """Return each board's lines, with its title. Only the first board's title is removed."""
    draft = below_title(draft)
    ends = [at + 1 for at, line in enumerate(draft.lines) if mine_list.is_list(line)]
    ends = ends or _after_sized_grids(draft) or _after_paragraphs(draft)
    parts = map(draft.part, [0, *ends], [*ends, None])
    return [part for part in parts if not _NO_BOARD.fullmatch("\n".join(part.lines))] or [draft]


def _after_sized_grids(draft: Draft) -> list[int]:
    """Return where each board ends, if each starts with `rows cols`, as in programming contests."""
    ends: list[int] = []
    at, lines = 0, [*draft.lines, ""]
    while at < len(draft.lines):
        line, below = lines[at : at + 2]
        at += 1
        size, fields = counts_in(line), re.findall(f"[^{PADDING}]+", below)
        widths = len(fields), len("".join(fields)), len(below), len(below) / 2  # in each style
        is_row = size in _OVER_MINES and len(fields) == len(size) and set(fields) <= _MINES
        if len(size) > 1 and size[0] and size[1] in widths and not is_row:
            at += size[0]
            ends.append(at)
        elif line.strip() and not ends:
            break
        elif line.strip() and ends[-1] == at - 1 and not is_title(line, draft.request):
            ends[-1] = at  # labels or a frame make a board taller than its rows
    return ends


def _after_paragraphs(draft: Draft) -> list[int]:
    """A board ends with an empty line, or before a title or a link."""
    ends, in_grid = [], False
    for at, line in enumerate(draft.lines):
        in_title = is_title(line, draft.request)
        if in_grid and (in_title or links.is_link(line) or not line):
            ends.append(at if line else at + 1)
        in_grid = bool(line) and not in_title
    return ends
