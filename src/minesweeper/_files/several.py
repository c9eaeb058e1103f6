"""Cutting a text into the boards that it holds."""

from collections.abc import Iterator

from minesweeper._files import links, listing, surroundings
from minesweeper._files.request import Request
from minesweeper._files.text import PADDING, Body


def parts(body: Body, request: Request) -> Iterator[Body]:
    """Yield each board's lines, with any title above them but the first."""
    body = surroundings.below_title(body, request)
    ends = [at + 1 for at, line in enumerate(body.lines) if listing.is_list(line)]
    ends = ends or _after_sized_grids(body.lines) or _after_paragraphs(body.lines, request)
    for start, end in zip([0, *ends], [*ends, len(body.lines)], strict=True):
        part = body.part(start, end)
        if "".join(part.lines).split() not in ([], ["0", "0"]):
            yield part


def _after_sized_grids(lines: list[str]) -> list[int]:
    """As in contests, where a line `rows cols` heads each."""
    ends: list[int] = []
    at = 0
    while at + 1 < len(lines):
        line, at = lines[at], at + 1
        size = surroundings.counts_in(line)
        width = len(lines[at].translate(dict.fromkeys(map(ord, PADDING))))
        if len(size) > 1 and size[0] and size[1] in (width, len(lines[at]), len(lines[at]) / 2):
            at = min(at + size[0], len(lines))
            ends.append(at)
        elif line.strip() and not ends and not surroundings.has_word(line):
            return []
    return ends


def _after_paragraphs(lines: list[str], request: Request) -> list[int]:
    """A board ends with an empty line, or before a title or a link."""
    ends, in_grid = [], False
    for at, line in enumerate(lines):
        is_link = links.is_link(line)
        is_title = not is_link and surroundings.has_word(request.respell(line))
        if in_grid and (is_link or is_title or not line):
            ends.append(at if line else at + 1)
        in_grid = is_link or (bool(line) and not is_title)
    return ends
