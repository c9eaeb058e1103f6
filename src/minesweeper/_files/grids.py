"""Text grids. One pipeline serves them all: drop the title, take off any header, frame and labels,
split the rest into rows of symbols, and look those up in the notations. The one reading that fits
is the result."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from minesweeper._files import frames, listing, mbf, rows, titles
from minesweeper._files.notations import SAFE, USE_SYMBOLS, Notation, Symbols, can_hold
from minesweeper._files.request import Reading, Request
from minesweeper._files.rows import PADDING, Block
from minesweeper._files.storage import TOO_LARGE, ContentError
from minesweeper._values import FLAG, HIDDEN, MINE

_COUNT = "([0-9]{1,30})"
SIZE_HEADER = re.compile(rf"{_COUNT}[{PADDING}]+{_COUNT}")
_MINE_HEADER = re.compile(rf"{_COUNT} ?[xX] ?{_COUNT} ?[xX] ?{_COUNT}")
_MINES_LEFT = re.compile(r" *Mines left: (-?[0-9]{1,10}) *")
_HEX = re.compile(r"\s*(?:[0-9a-fA-F]{2}(?:[\s,;]++|\Z)){4,}+")
_TRUTH = re.compile(r"(?<![^\n,;\t])(?:(True|TRUE)|False|FALSE)(?![^\n,;\t])")
_SEVERAL = "a second board seems to start here, but a file holds one: load_boards reads them all"
_LONGEST_TITLE, _LONG = 1 << 12, 1 << 20


def read(text: str, request: Request, first: int = 1) -> Reading:
    """Return the board or the position in a text that starts on line `first`."""
    body = _below_title(_plain(text), request, first)
    content = body.trimmed()
    request.check(_fewest_cells(content, request))
    last = content.text[content.text.rfind("\n") + 1 :]
    if last.lstrip(PADDING).startswith("[") and not request.symbols:
        return listing.read(body.part(0, body.text.rindex(last) + len(last)), request)
    if hexed := _hex(content, request):
        return hexed
    if left := _MINES_LEFT.fullmatch(last):
        reading = read(body.text[: body.text.rindex(last)], request, body.lines[0])
        return reading._replace(mines=int(left[1]) + int(np.count_nonzero(reading.cells == FLAG)))
    errors: list[ContentError] = []
    ours = list(_attempts(body, content, request, errors, ours=True))
    if len(ours) > 1:
        cause = "this line could be a header or a row: remove it, or the spaces between cells"
        raise ContentError(cause, content.lines[0])
    if ours and ours[0].fits:
        return ours[0]
    if len(text) > _LONG and any(error.depth >= TOO_LARGE for error in errors):
        return only(ours, errors)  # no labels could make up for that
    others = [one for one in _attempts(body, content, request, errors, ours=False) if one.fits]
    if not others and not ours:
        _refuse_text_below(content, request)
    return only(others or ours, errors, content.lines[0])


def only(readings: list[Reading], errors: list[ContentError], line: int | None = None) -> Reading:
    """Return the one reading, or raise the error of the attempt that got furthest."""
    if not readings:
        raise max(errors, key=lambda error: error.depth)
    for other in readings[1:]:
        if not np.array_equal(other.cells, readings[0].cells):
            shapes = " or ".join(
                dict.fromkeys("{}x{}".format(*one.cells.shape) for one in readings)
            )
            raise ContentError(
                f"the grid can be read in more than one way ({shapes}): remove any labels, or "
                f"for an unusual symbol, {USE_SYMBOLS}",
                line,
            )
    return readings[0]


def _plain(text: str) -> str:
    for odd, plain in ("\xa0", " "), ("\udca0", " "), ('"', ""):
        text = text.replace(odd, plain)
    if (
        "False" in text[:_LONGEST_TITLE]
        or "FALSE" in text[:_LONGEST_TITLE]
        or ",True" in text[:_LONGEST_TITLE]
    ):
        return _TRUTH.sub(lambda found: "*" if found[1] else ".", text)
    return text


def _below_title(text: str, request: Request, first: int) -> Block:
    start = 0
    for line in re.finditer(r"^[ \t,;]*+[^\n \t,;].*+", text, re.MULTILINE):
        head = text[line.start() : min(line.end(), line.start() + _LONGEST_TITLE)]
        if not titles.has_word(head) or not re.search(
            r"[^\W\d_]{2}|[\udcc0-\udcff]", head := request.respell(head)
        ):
            break
        following = text[line.end() + 1 : line.end() + 1 + _LONGEST_TITLE].partition("\n")[0]
        if _is_spelled_in_letters(head) or not titles.is_title(head, request.respell(following)):
            break
        start = line.end() + 1
    return Block.of(text[start:], first + text.count("\n", 0, start))


def _is_spelled_in_letters(line: str) -> bool:
    """A row such as EEBUE, or one of Discord's :names:, has what looks like a word."""
    return re.fullmatch(r"[0-9EMBUHXF*.?#\s,;|-]+|(?:[\s|]*+:\w++:){2,}+[\s|]*", line) is not None


def _fewest_cells(content: Block, request: Request) -> int:
    """A bound that costs no memory. Each reading then checks its own size."""
    lines = content.text.count("\n")
    if content.has_any(f"{PADDING}|│e") or request.symbols:
        return lines // 3
    return len(content.text) - lines - 30  # less a total of mines


def _refuse_text_below(content: Block, request: Request) -> None:
    text = request.respell(content.text[:_LONG])
    for line in re.finditer(r"\n(.*[^\W\d_]{3}.*)", text):
        if titles.has_word(line[1]) and not _is_spelled_in_letters(line[1]):
            cause = "text below the grid starts here, but a file holds one board"
            raise ContentError(cause, content.lines[text.count("\n", 0, line.start(1))])
        return


def _hex(content: Block, request: Request) -> Reading | None:
    """Pairs such as 10 are also cell codes, so they are MBF only if the length is right."""
    text = content.text
    if (
        len(text) > _LONG
        or not _HEX.fullmatch(text)
        or len(text.partition("\n")[0].strip(PADDING)) < 3
    ):
        return None
    data = bytes.fromhex(re.sub(r"[\s,;]", "", text))
    if not mbf.has_its_length(data) and set(data) <= {0x10, 0x11}:
        return None
    return request.board(mbf.decode(data, content.lines[0]), content.lines[0])


def _attempts(
    body: Block, content: Block, request: Request, errors: list[ContentError], *, ours: bool
) -> Iterator[Reading]:
    """Yield the readings with the first line as each kind of header, and as a row."""
    top = content.text[:100].partition("\n")[0].strip(PADDING)
    end = body.text.find("\n", body.bounds(PADDING)[0])
    ways: list[Callable[[], list[Reading]]] = []
    if end >= 0 and (found := _MINE_HEADER.fullmatch(top)) and ours:
        size = [int(count) for count in found.groups()]
        ways.append(lambda: [_mine_file(body.part(end + 1), request, *size)])
    if end >= 0 and (found := SIZE_HEADER.fullmatch(top)):
        shape = int(found[1]), int(found[2])
        ways.append(
            lambda: _readings(
                _contest(body.part(end + 1), request, shape), request, errors, ours, shape
            )
        )
    if end >= 0 and re.fullmatch(_COUNT, top) and not ours:
        ways.append(
            lambda: _with_total(
                _readings(body.part(end + 1), request, errors, ours), int(top), content.lines[0]
            )
        )
    ways.append(lambda: _readings(body, request, errors, ours))
    for way in ways:
        before = len(errors)
        try:
            yield from way()
        except ContentError as error:
            errors.append(error)
        for failure in errors[before:] if way is not ways[-1] and ours else []:
            failure.depth = max(
                failure.depth, 2
            )  # a line that looks like a header most likely is one


def _readings(
    block: Block,
    request: Request,
    errors: list[ContentError],
    ours: bool,
    shape: tuple[int, int] | None = None,
) -> list[Reading]:
    """For each layout, the readings of the first way to split it that has any."""
    header = block.lines[0] - 1
    block = block._replace(text=request.respell(block.text), framed=shape is not None)
    readings: list[Reading] = []
    for layout in block, *(() if ours else frames.layouts(block)):
        failures: list[ContentError] = []
        for split in rows.splittings(layout, request, ours=ours):
            try:
                symbols = _of_shape(split(layout, request), shape, header)
            except ContentError as error:
                failures.append(error)
                continue
            found = [
                one
                for one in symbols.readings(request.position, failures, ours=ours)
                if ours or one.fits
            ]
            if found:
                readings += [
                    one._replace(doubt=None) if shape and one.doubt == symbols.doubt else one
                    for one in found
                ]
                break
        # Where all the gaps are single, they were most likely meant as separators.
        if len(failures) > 1 and not re.search(r"\S  +\S|^ ", layout.text[:_LONG], re.MULTILINE):
            failures.reverse()
        telling = [error for error in failures if error.depth >= 0]
        errors += telling[:1] + [
            error for error in telling if error.depth >= TOO_LARGE or not (ours or layout is block)
        ]
    return readings


def _of_shape(symbols: Symbols, shape: tuple[int, int] | None, header: int) -> Symbols:
    if shape and symbols.cells.shape != shape:
        cause = "the header says {} rows of {} cells, but the grid has {} rows of {}"
        raise ContentError(cause.format(*shape, *symbols.cells.shape), header)
    return symbols


def _with_total(readings: list[Reading], mines: int, line: int) -> list[Reading]:
    possible = [one._replace(mines=mines) for one in readings if can_hold(one.cells, mines)]
    if readings and not possible:
        raise ContentError(f"a total of {mines} mines does not fit the grid", line, depth=3)
    return possible


def _contest(block: Block, request: Request, shape: tuple[int, int]) -> Block:
    """The grid below a line of `rows cols`, without a closing `0 0`."""
    request.check(shape[0] * shape[1], block.lines[0] - 1)
    start, end = block.bounds(PADDING)
    last = block.text.rfind("\n", 0, end) + 1
    ending = SIZE_HEADER.fullmatch(block.text[last:end].strip(PADDING))
    if (
        ending
        and ending.groups() == ("0", "0")
        and block.line_at(last) - block.lines[0] >= shape[0]
    ):
        block = block.part(0, max(0, last - 1))
    if len(block.lines) > shape[0] + 1 and (
        grid := re.compile(rf"(?:.*\n){{{shape[0]}}}").match(block.text, start)
    ):
        block.part(grid.end()).refuse(r"^ *[0-9]+ +[0-9]+ *$", _SEVERAL)
    return block


def _mine_file(block: Block, request: Request, cols: int, height: int, mines: int) -> Reading:
    """JSMinesweeper's format, which tells hidden mines from hidden safe cells."""
    header = block.lines[0] - 1
    request.check(height * cols, header)
    block.refuse(f"^{_MINE_HEADER.pattern}", _SEVERAL)
    symbols = _of_shape(rows.separated(block, request), (height, cols), header)
    codes = symbols.translated(Notation("?M", hidden="H", flag="F").codes())
    if not can_hold(codes, mines):
        raise ContentError(f"the header's {mines} mines do not fit the grid", header)
    if request.position:
        return Reading(np.where(codes == MINE, np.uint8(HIDDEN), codes), mines)
    marked = (codes == MINE) | (codes == FLAG)
    if marked.sum() != mines:
        cause = f"it marks {marked.sum()} of its {mines} mines: a position is no board"
        raise ContentError(cause, header)
    safe = np.where(codes == HIDDEN, np.uint8(SAFE), codes)
    return Reading(symbols.as_board(np.where(marked, np.uint8(MINE), safe)), mines)
