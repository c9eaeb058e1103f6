"""Cutting a text into the boards that it holds, and recognising the format of each."""

import re
from collections.abc import Iterator

from minesweeper._files import jsminesweeper, links, listing, mbf, metasweeper, readings
from minesweeper._files.records import PADDING, Body, ContentError, Reading, Request, Stage
from minesweeper._files.surroundings import below_title, counts_in, has_word

# Over a row of mines, these lines are rows of numbers, although they seem to state their width.
_OVER_MINES = [2, 2], [2, 3, 2]
_MINES = {"*", "x", "X", "9", "-1"}


def read(text: str, request: Request, many: bool) -> Iterator[Reading]:
    """Yield the grid, or each of the grids if `many` are asked for."""
    body = Body.of(text, request)
    if text.lstrip().startswith(metasweeper.SIGNATURE):
        yield metasweeper.read(body)
    elif many:
        yield from map(_one_grid, _parts(body))
    else:
        yield _only_grid(body)


def _only_grid(body: Body) -> Reading:
    try:
        return _one_grid(body)
    except ContentError as error:
        if body.request.position or error.stage == Stage.TOO_LARGE or len(_parts(body)) < 2:
            raise
        cause = f"{error}. If the file holds several boards, load_boards reads them all"
        raise ContentError(cause, error.line) from None


def _one_grid(body: Body) -> Reading:
    body = below_title(body)
    content = body.trimmed()
    last = "".join(content.lines[-1:])
    try:
        if len(content.lines) == 1 and links.is_link(last):
            return body.request.board(links.read(last.strip(), body.request))
        if mbf.is_mbf(data := mbf.from_hex("\n".join(content.lines))):
            return body.request.board(mbf.decode(data))
        if listing.is_list(last) and not body.request.symbols:
            return listing.read(body.part(0, body.filled().stop))
    except ContentError as error:
        raise ContentError(str(error), content.line_numbers[-1], error.stage) from None
    return jsminesweeper.read(content) or readings.read(body)


def _parts(body: Body) -> list[Body]:
    """Return each board's lines, with its title. Only the first board's title is removed."""
    body = below_title(body)
    ends = [at + 1 for at, line in enumerate(body.lines) if listing.is_list(line)]
    ends = ends or _after_sized_grids(body.lines) or _after_paragraphs(body)
    parts = map(body.part, [0, *ends], [*ends, None])
    return [part for part in parts if "".join(part.lines).split() not in ([], ["0", "0"])] or [body]


def _after_sized_grids(lines: list[str]) -> list[int]:
    """Return where each board ends, if each starts with `rows cols`, as in programming contests."""
    ends: list[int] = []
    at = 0
    while at + 1 < len(lines):
        line, at = lines[at], at + 1
        size, fields = counts_in(line), re.findall(f"[^{PADDING}]+", lines[at])
        widths = len("".join(fields)), len(lines[at]), len(lines[at]) / 2
        is_row = size in _OVER_MINES and len(fields) == len(size) and set(fields) <= _MINES
        if len(size) > 1 and size[0] and size[1] in widths and not is_row:
            at = min(at + size[0], len(lines))
            ends.append(at)
        elif line.strip() and not ends and not has_word(line):
            return []
    return ends


def _after_paragraphs(body: Body) -> list[int]:
    """A board ends with an empty line, or before a title or a link."""
    ends, in_grid = [], False
    for at, line in enumerate(body.lines):
        is_link = links.is_link(line)
        is_title = not is_link and has_word(body.request.respell(line))
        if in_grid and (is_link or is_title or not line):
            ends.append(at if line else at + 1)
        in_grid = is_link or (bool(line) and not is_title)
    return ends
