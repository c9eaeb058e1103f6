"""Real boards and positions, written in every style, damaged as editors do, and read back.

`python round_trips.py COUNT` runs that many fresh seeds, and prints how each damage fared.
"""

import collections
import io
import json
import os
import string
import sys
import textwrap

import numpy as np

import minesweeper as ms
from minesweeper.cli import screen

NUMBERS = "12345678"
CODES = list(map(str, range(12)))


def spell(grid, symbols, gap="", end="\n"):
    return "\n".join(gap.join(symbols[code] for code in row) for row in grid) + end


def labelled(grid, symbols, first=0, gap=" ", width=3, corner=""):
    lines = [[corner, *range(first, first + grid.shape[1])]]
    lines += [[first + i, *(symbols[code] for code in row)] for i, row in enumerate(grid)]
    return "".join(gap.join(f"{field:>{width}}" for field in line) + "\n" for line in lines)


def headed(grid, symbols, gap):
    """Only the columns are labelled, which takes at least three."""
    labels = gap.join(string.ascii_uppercase[: grid.shape[1]]) + "\n"
    return (labels if grid.shape[1] >= 3 else "") + spell(grid, symbols, gap)


def numbered(grid, symbols):
    """Only the rows are labelled, which takes at least three."""
    lines = spell(grid, symbols).splitlines(keepends=True)
    if len(lines) < 3:
        return "".join(lines)
    return "".join(f"{number:2}: {line}" for number, line in enumerate(lines, 1))


def markdown(grid, symbols):
    header, *rows = [f"|{line} |" for line in labelled(grid, symbols, gap=" |").splitlines()]
    return "\n".join([header, "|---" * (grid.shape[1] + 1) + "|", *rows])


def framed(text, marks="++++-|"):
    lines = text.splitlines()
    rule = marks[4] * len(lines[0])
    rows = [marks[5] + line + marks[5] for line in lines]
    return "\n".join([marks[0] + rule + marks[1], *rows, marks[2] + rule + marks[3]])


def saved(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def listing(board):
    squares = "".join(f"{square + 1}, " for square in np.flatnonzero(board == ms.MINE))
    return f"Start at row 0, column 0.\n{ms.render_text(board)}\n\n[ {squares}]\n"


def sized(grid, text):
    return "{} {}\n".format(*grid.shape) + text


WRITTEN, BLANK, EMPTY = f"0{NUMBERS}*?F", f" {NUMBERS}*?F", ["", *f"{NUMBERS}*?F"]
FOR_BOTH = {
    "render_text": ms.render_text,
    "render_text, printed": lambda grid: ms.render_text(grid) + "\n",
    "render_text, sized": lambda grid: sized(grid, ms.render_text(grid)),
    "render_text, titled": lambda grid: f"My game\n{ms.render_text(grid)}\n",
    "render_text, framed": lambda grid: framed(ms.render_text(grid) + "\n", "┌┐└┘─│"),
    "blanks, joined": lambda grid: spell(grid, BLANK, " "),
    "blanks, run together": lambda grid: spell(grid, BLANK),
    "blanks, run together, sized": lambda grid: sized(grid, spell(grid, BLANK)),
    "blanks, labelled": lambda grid: labelled(grid, BLANK, first=1),
    "blanks, wide gaps": lambda grid: spell(grid, BLANK, "  "),
    "blanks, under letters": lambda grid: headed(grid, BLANK, " "),
    "blanks, numbered rows": lambda grid: numbered(grid, BLANK),
    "a frame of bars": lambda grid: framed(spell(grid, WRITTEN), "||||-|"),
    "the screen": screen.draw,
    "run together": lambda grid: spell(grid, WRITTEN),
    "spaced": lambda grid: spell(grid, WRITTEN, " "),
    "tabs": lambda grid: spell(grid, WRITTEN, "\t"),
    "empty zeros, commas": lambda grid: spell(grid, EMPTY, ","),
    "empty zeros, tabs": lambda grid: spell(grid, EMPTY, "\t"),
    "empty zeros, under letters": lambda grid: headed(grid, EMPTY, ","),
    "empty zeros, sized": lambda grid: sized(grid, spell(grid, EMPTY, ";")),
    "labelled": lambda grid: labelled(grid, WRITTEN),
    "0 in the corner": lambda grid: labelled(grid, WRITTEN, 1, ",", 0, corner="0"),
    "markdown": lambda grid: markdown(grid, WRITTEN),
    "to_csv": lambda grid: labelled(grid, CODES, gap=",", width=0),
    "np.savetxt": lambda grid: saved(np.savetxt, grid).decode(),
    "json": lambda grid: json.dumps(grid.tolist(), indent=1),
    "print": lambda grid: np.array2string(grid, threshold=10**6),
    "repr": lambda grid: f"array({np.array2string(grid, threshold=10**6, separator=', ')})",
    "a list on each line": lambda grid: "\n".join(map(str, grid.tolist())),
}
FOR_BOARDS = FOR_BOTH | {
    "save_board": lambda board: saved(ms.save_board, board).decode(),
    "generate": listing,
    "a mask of blanks": lambda board: spell(board, " " * 9 + "*"),
    "a mask of empty fields": lambda board: spell(board, [""] * 9 + ["X"], ","),
    "a mask of 0 and 1": lambda board: spell(board, "0" * 9 + "1"),
    "B and -": lambda board: spell(board, "-" * 9 + "B", " "),
    "-1": lambda board: spell(board, [*CODES[:9], "-1"], " "),
}
FOR_VIEWS = FOR_BOTH | {
    "save_position": lambda view: saved(ms.save_position, view, (view >= 9).sum()).decode(),
    "# and blanks": lambda view: spell(view, f" {NUMBERS}*#F", " "),
    "# and dots": lambda view: spell(view, f".{NUMBERS}*#F"),
    "- hidden": lambda view: spell(view, f"0{NUMBERS}*-F"),
    "empty hidden, commas": lambda view: spell(view, [*f"0{NUMBERS}*", "", "F"], ","),
    "empty hidden, tabs": lambda view: spell(view, [*f"0{NUMBERS}*", "", "F"], "\t"),
    "empty hidden, under letters": lambda view: headed(view, [*f"0{NUMBERS}*", "", "F"], ","),
    "x hidden": lambda view: spell(view, f"0{NUMBERS}*xF", " "),
}


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


strip_ends, indent = each_line(str.rstrip), each_line(lambda line: f"    {line}")
DAMAGES = {
    "none": lambda text: text,
    "line ends stripped": strip_ends,
    "str.strip": str.strip,
    "indented": indent,
    "indented by 3": each_line(lambda line: f"   {line}"),
    "textwrap.indent": lambda text: textwrap.indent(text, "  "),
    "indented, ends stripped": lambda text: strip_ends(indent(text)),
    "indented, str.strip": lambda text: indent(text).strip(),
    "stripped both ways": lambda text: strip_ends(text).strip(),
}


def board_and_view(seed):
    """A board, and a position of a game on it."""
    rng = np.random.default_rng(seed)
    sizes = [ms.BEGINNER[:2], ms.INTERMEDIATE[:2], rng.integers(1, 7, 2), rng.integers(1, 25, 2)]
    rows, cols = sizes[seed % 4]
    cols += rows == cols == 1
    mines = max(1, int(rows * cols * rng.choice([0.06, 0.12, 0.2, 0.35])))
    game = ms.Game.from_board(ms.generate(rows, cols, mines, seed=seed))
    for row, col in rng.permutation(np.argwhere(game.board != ms.MINE))[: rng.integers(1, 9)]:
        game.reveal(row, col)
    view = game.view.copy()
    view[(game.board == ms.MINE) & (rng.random(view.shape) < rng.choice([0, 0.3]))] = ms.FLAG
    return game.board, view


def outcome(text, grid, style, is_board):
    try:
        file = io.StringIO(text)
        found = ms.load_board(file) if is_board else ms.load_position(file)[0]
    except ValueError:
        return "refused"
    if np.array_equal(found, grid):
        return "right"
    blank = ms.HIDDEN if "empty hidden" in style else 0
    blanks = found != ms.MINE if "a mask" in style else found == blank
    # Nothing can show the damage to a text that has become a smaller grid with no blank cell.
    return "shrunk" if found.size < grid.size and not blanks.any() else "wrong"


def trips(seed):
    """Yield the outcome, style, damage and text of each round trip of one seed."""
    board, view = board_and_view(seed)
    for grid, styles in (board, FOR_BOARDS), (view, FOR_VIEWS):
        for style, write in styles.items():
            texts = {}
            for damage, change in DAMAGES.items():
                texts.setdefault(change(write(grid)), damage)
            for text, damage in texts.items():
                yield outcome(text, grid, style, grid is board), style, damage, text


if __name__ == "__main__":
    start = int.from_bytes(os.urandom(4))
    counts = collections.defaultdict(collections.Counter)
    for seed in range(start, start + int(sys.argv[1])):
        for result, style, damage, text in trips(seed):
            counts[damage][result] += 1
            counts["all"][result] += 1
            if result == "wrong":
                print(f"wrong: seed {seed}, {style}, {damage}: {text!r}")
    for damage, count in counts.items():
        print(f"{damage:24}", dict(count))
