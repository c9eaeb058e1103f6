"""The solver's answers for tiny views, by trying every layout."""

import functools
import itertools

import numpy as np
import reference

import minesweeper as ms


def fitting_boards(view, mines, links=None):
    """Every board that fits, as (n, rows, cols)."""
    view = np.asarray(view)
    known = set(np.flatnonzero(view == ms.MINE).tolist())
    hidden = np.flatnonzero((view == ms.HIDDEN) | (view == ms.FLAG)).tolist()
    choices = itertools.combinations(hidden, mines - len(known)) if mines >= len(known) else []
    boards = [reference.count(*view.shape, known | set(chosen), links) for chosen in choices]
    boards = np.array(boards, np.uint8).reshape(-1, *view.shape)
    return boards[((boards == view) | (view > ms.MINE)).all(axis=(1, 2))]


def is_solvable(board, start):
    boards = fitting_boards(np.full(board.shape, ms.HIDDEN), np.count_nonzero(board == ms.MINE))
    opened, safe = np.zeros(board.shape, bool), np.zeros(board.shape, bool)
    safe[start] = board[start] != ms.MINE
    while (safe != opened).any():
        opened = safe
        boards = boards[((boards == board) | ~opened).all(axis=(1, 2))]
        safe = (boards != ms.MINE).all(axis=0)
    return opened.sum() == np.count_nonzero(board != ms.MINE)


def wins_by_first_move(boards):
    """For each cell, how many of the boards perfect play wins after opening it."""
    flat = boards.reshape(len(boards), -1).tolist()

    @functools.cache
    def after(group, cell):
        parts = [tuple(i for i in group if flat[i][cell] == code) for code in range(ms.MINE)]
        return sum(best(part) for part in parts if part)

    @functools.cache
    def best(group):
        cells = [c for c in range(len(flat[0])) if len({flat[i][c] for i in group}) > 1]
        return max((after(group, cell) for cell in cells), default=1)

    everything = tuple(range(len(flat)))
    return np.reshape([after(everything, cell) for cell in range(len(flat[0]))], boards.shape[1:])
