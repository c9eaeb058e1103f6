"""Pencil puzzles in plain Python, written from docs/draws.md."""

from itertools import combinations

import logic
import reference
from logic import EASY, EXTREME

HIDDEN = 10


def steps(numbers, total, size):
    """Each group of `size` rules that might decide a cell. `total` lists one rule, or none."""
    if size == EXTREME:
        yield numbers + total
        return
    for group in combinations(numbers + total, size):
        cells = [cell for undecided, _ in group for cell in undecided]
        if len(cells) - len(set(cells)) >= size - 1:  # or else they cannot all be joined
            yield group


def is_solved(links, mined, shown, total, difficulty):
    position = logic.Position(links, mined, shown)
    while len(position.decided) < len(links):
        numbers = [position.rule(number) for number in position.numbers()]
        totals = [position.rule()] if total else []
        for size in (EASY, EXTREME) if difficulty == EXTREME else range(EASY, difficulty + 1):
            groups = steps(numbers, totals, size)
            if found := {cell for group in groups for cell in logic.implied(group)}:
                position.decided |= found
                break
        else:
            return False
    return True


def move_walled_in_mines(rows, cols, links, mined, stream):
    moved = True
    while moved:
        moved = False
        for cell in links:
            if cell in mined and mined.issuperset(links[cell]):
                choices = [cell, *links[cell]]
                mine = other = choices[stream.below(len(choices))]
                while other in mined or other not in links:
                    other = divmod(stream.below(rows * cols), cols)
                mined ^= {mine, other}
                moved = True


def shuffled(cells, stream):
    order = []
    for cell in cells:
        order.append(cell)
        place = stream.below(len(order))
        order[place], order[-1] = order[-1], order[place]
    return order


def puzzle(rows, cols, mines, seed, index, lowest, highest, total, links):
    """(view, board), as lists."""
    stream = reference.Stream(seed, index)
    while True:
        placed = reference.place(rows, cols, mines, stream, links=links)
        mined = {divmod(cell, cols) for cell in placed}
        if not total:
            move_walled_in_mines(rows, cols, links, mined, stream)
        order = shuffled([cell for cell in links if cell not in mined], stream)
        shown = set(order)
        for difficulty in EASY, highest:
            for cell in order:
                if cell in shown and is_solved(links, mined, shown - {cell}, total, difficulty):
                    shown.remove(cell)
        if not is_solved(links, mined, shown, total, lowest - 1):
            break
    board = reference.count(rows, cols, {row * cols + col for row, col in mined}, links)
    view = [[*line] for line in board]
    for row, col in links.keys() - shown:
        view[row][col] = HIDDEN
    return view, board
