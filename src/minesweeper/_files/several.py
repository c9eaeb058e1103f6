"""Cutting a text into the boards that it holds."""

import re
from collections.abc import Iterator

from minesweeper._files.grids import SIZE_HEADER
from minesweeper._files.rows import PADDING


def parts(text: str) -> Iterator[tuple[str, int]]:
    """Yield each board's text, and the number of its first line."""
    lines = text.split("\n")
    if re.search(r"^ *\[", text, re.MULTILINE):
        ends = [i + 1 for i, line in enumerate(lines) if line.lstrip().startswith("[")]
    else:
        ends = _after_sized_grids(lines) or _after_paragraphs(lines)
    for start, end in zip([0, *ends], [*ends, len(lines)], strict=True):
        part = "\n".join(lines[start:end])
        if part.split() not in ([], ["0", "0"]):
            yield part, start + 1


def _after_sized_grids(lines: list[str]) -> list[int]:
    """As in contests, where a line of `rows cols` heads each."""
    ends, at = [], 0
    while at < len(lines):
        line, at = lines[at].strip(PADDING), at + 1
        if (
            (header := SIZE_HEADER.fullmatch(line))
            and int(header[1])
            and _could_head(header, lines[at : at + 1])
        ):
            ends.append(at := min(at + int(header[1]), len(lines)))
        elif line and not ends and not re.search(r"[^\W\d_]{3}", line):
            return []
    return ends


def _could_head(header: re.Match[str], below: list[str]) -> bool:
    return any(int(header[2]) in (len(row), len(re.sub(r"[\s,;]", "", row))) for row in below)


def _after_paragraphs(lines: list[str]) -> list[int]:
    """A board ends at an empty line, or before a title or a link."""
    ends, in_grid = [], False
    for at, line in enumerate(lines):
        is_link = re.search(r"[0-9][:#][0-9mu]|[?&]m=", line) and " " not in line.strip()
        is_title = (
            not is_link
            and re.search(r"[^\W\d_][a-z]{2}", line)
            and re.search(r"[^\W\dxfhmXFHM_]{2}", line)
            and ":|" not in line
        )
        if in_grid and (not line or is_link or is_title):
            ends.append(at)
        in_grid = bool(is_link or (line and not is_title))
    return ends
