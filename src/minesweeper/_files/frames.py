"""Taking the frame, the rules and the labels off a grid."""

import re
import string
from collections.abc import Iterator

from minesweeper._files.rows import Block

_DRAWN = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+") | dict.fromkeys("│┃║", "|")
)
_ROW_LABEL = re.compile(r" *+([0-9]{1,7}+|[A-Za-z])(?: *+[|:]|[,;\t ]|$)")
_MOST_LINES = 1 << 17
_FEWEST_ALONE = 3  # labels on one side only: fewer could well be cells


def layouts(block: Block) -> Iterator[Block]:
    """Yield what is inside the frame, with and without what could be labels."""
    block = block.trimmed(" ")
    if len(block.lines) > _MOST_LINES or not block.text:
        return
    lines = block.text.translate(_DRAWN).split("\n")
    kept = [i for i, is_rule in enumerate(_rules(lines)) if not is_rule]
    rows, numbers = [lines[i] for i in kept], [block.lines[i] for i in kept]
    if sided := bool(rows) and all(re.fullmatch(r" *\|.*\| *", row) for row in rows[1:] or rows):
        # A line of labels may stand above the frame.
        rows = [
            row.strip()[1:-1] if "|" in row else row[lines[kept[-1]].index("|") + 1 :]
            for row in rows
        ]
    for height in range(1, min(5, len(rows))):
        if labelled := list(_unlabelled(rows[:height], rows[height:], numbers[height:])):
            yield from labelled
            if not rows[0].lstrip(" ")[:1].isalnum():
                return  # an empty corner leaves no doubt
    if rows and (sided or len(rows) < len(lines) or all("|" in row for row in rows)):
        yield _cells(rows, numbers, sided)
    if rows:
        yield from _unlabelled([], rows, numbers)


def _rules(lines: list[str]) -> list[bool]:
    """A line of `-` could be hidden cells, so it needs corners, bars or a width of its own."""
    could = [
        re.fullmatch(r"[-=+|: ]*", line) is not None and bool(line.strip("|: ")) for line in lines
    ]
    rows = [line.strip() for line, maybe in zip(lines, could, strict=True) if not maybe]
    widths, dashes = set(map(len, rows)), any("-" in row for row in rows)
    spaced = any(re.search(r"\S[ ,;\t|]+\S", row.strip("| ")) for row in rows)

    def is_rule(number: int, line: str) -> bool:
        if re.search("[+=:]", line) or (spaced and "--" in line):
            return True
        if "|" in line:
            return (
                number == 1 and " " not in line and "|" in line[1:-1]
                if dashes or spaced
                else number in (0, len(lines) - 1)
            )
        return " " not in line and len(line) > 1 and bool(rows) and len(line) not in widths

    return [
        maybe and is_rule(i, line.strip())
        for i, (line, maybe) in enumerate(zip(lines, could, strict=True))
    ]


def _cells(rows: list[str], numbers: list[int], framed: bool) -> Block:
    """Bars between cells become tabs, as in a spreadsheet."""
    if all("|" in row for row in rows):
        return Block("\n".join(rows).replace("|", "\t"), numbers, True)
    return Block("\n".join(rows), numbers, framed)


def _counts(labels: list[str]) -> bool:
    """Whether these count up from 0, 1 or A, perhaps by their last digit alone."""
    if "".join(labels).upper() == string.ascii_uppercase[: len(labels)]:
        return bool(labels)
    numbers = [label.lstrip("0") or "0" for label in labels]
    return any(
        numbers == [str(i % wrap) for i in range(first, first + len(labels))]
        for first in (0, 1)
        for wrap in (10**9, 10)
    )


def _column_labels(header: list[str]) -> list[tuple[str, int]]:
    """Each label, and where it ends. In several lines, or one without gaps, they read downwards."""
    found = [(label[0], label.end() - 1) for label in re.finditer(r"[^ \t,;|]+", header[0])]
    if len(header) == 1 and _counts([label for label, _ in found]):
        return found
    width = max(map(len, header))
    columns = map("".join, zip(*(line.ljust(width) for line in header), strict=True))
    found = [(label.strip(), at) for at, label in enumerate(columns) if label.strip(" |")]
    return found if _counts([label for label, _ in found]) else []


def _unlabelled(header: list[str], rows: list[str], numbers: list[int]) -> Iterator[Block]:
    columns = _column_labels(header) if header else []
    if header and not columns:
        return
    labels = [found for row in rows if (found := _ROW_LABEL.match(row))]
    if len(labels) < len(rows) or not _counts([label[1] for label in labels]):
        if len(header) == 1 and len(columns) >= _FEWEST_ALONE:
            yield from _of_width(_cells(rows, numbers, True), len(columns))
        return
    rest = [row[label.end() :] for row, label in zip(rows, labels, strict=True)]
    if not header:
        if len(rows) >= _FEWEST_ALONE:
            yield _cells(rest, numbers, False)
        return
    # Under their labels, blank cells show even after trailing spaces were stripped.
    below = ["".join(row[at : at + 1] or " " for _, at in columns) for row in rows]
    if columns[0][1] >= max(label.end() for label in labels) and all(
        re.sub("[ |]", "", row) == cells.replace(" ", "")
        for row, cells in zip(rest, below, strict=True)
    ):
        yield Block(
            "\n".join("\t".join(cells) if len(cells) > 1 else cells for cells in below),
            numbers,
            True,
        )
    else:
        yield from _of_width(_cells(rest, numbers, True), len(columns))


def _of_width(block: Block, width: int) -> Iterator[Block]:
    """The block, if its first row could have as many cells as there are labels."""
    row = block.text.partition("\n")[0]
    if width in (len(row.strip()), len(row.split()), len(re.split("[\t,;]", row))):
        yield block
