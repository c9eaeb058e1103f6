"""`grade` and `explain`, beside the plain reference."""

import pickle
from dataclasses import replace

import logic
import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, cells, cells_where, geometries, mask, outside_cases

import minesweeper as ms

KINDS = pytest.mark.parametrize("kind", [None, *KINDS_OF_GEOMETRY], ids=str)


def geometry_of(kind, rows, cols):
    return geometries(rows, cols, *kind) if kind else (None, reference.classic(rows, cols))


def test_recorded_grades():
    for case in outside_cases("graded.jsonl"):
        assert ms.grade(mask(case["board"]), case["start"]) == case["grade"], case


@KINDS
def test_grades_are_those_of_the_reference(kind):
    geometry, links = geometry_of(kind, 6, 6)
    options = {"seed": 1, "start": (0, 0), "geometry": geometry}
    boards = np.concatenate(
        [ms.generate(6, 6, n, count=700, first_click="opening", **options) for n in (4, 7, 10)]
    )
    grades = ms.grade(boards, (0, 0), geometry=geometry, threads=2)
    assert (grades.dtype, set(grades)) == (np.uint8, set(ms.Difficulty))
    assert np.array_equal(
        grades < ms.Difficulty.GUESS, ms.is_solvable(boards, (0, 0), geometry=geometry)
    )
    for grade in ms.Difficulty:
        for board in boards[grades == grade][-12:]:
            assert logic.grade(links, cells_where(board == ms.MINE), (0, 0)) == grade
            assert ms.grade(board, (0, 0), geometry=geometry) is grade


@pytest.mark.parametrize("size", [ms.BEGINNER, ms.EXPERT, (40, 70, 450)])
def test_a_grade_is_below_guess_where_the_board_is_solvable(size):
    boards = ms.generate(*size, seed=2, start=(4, 4), first_click="opening", count=400)
    solvable = ms.is_solvable(boards, (4, 4))
    assert 0 < solvable.sum() < 400
    assert np.array_equal(ms.grade(boards, (4, 4)) < ms.Difficulty.GUESS, solvable)


def test_a_grade_owes_nothing_to_the_order_of_the_cells():
    boards = ms.generate(13, 13, 36, seed=3, start=(6, 6), no_guess=True, count=400)
    grades = ms.grade(boards, (6, 6))
    for turned in boards[:, ::-1], boards[:, :, ::-1], boards.swapaxes(1, 2):
        assert np.array_equal(ms.grade(turned, (6, 6)), grades)


def test_starts():
    board = mask("*...")
    assert ms.grade([board, board], [(0, 0), (0, 3)]).tolist() == [logic.GUESS, logic.EASY]
    assert ms.grade(np.zeros((0, 1, 4), bool), (0, 0)).shape == (0,)
    with pytest.raises(IndexError):
        ms.grade(board, (1, 0))


def check_explanation(steps, view, board, links):
    """Return the difficulty of its hardest step."""
    mined, opened = cells_where(board == ms.MINE), cells_where(view < ms.MINE)
    known = cells_where(view == ms.MINE)
    certain = logic.Position(links, mined, opened, known)
    certain = logic.implied([*map(certain.rule, certain.numbers()), certain.rule()])
    known |= {cell for cell in cells_where(view == ms.FLAG) if certain.get(cell)}

    def outcomes(steps):
        position = logic.Position(links, mined, opened, known)
        for step in steps:
            rules = [position.rule(clue) for clue in step.numbers + [None] * step.total]
            position.decided |= set(found := logic.implied(rules))
            yield [sorted(cell for cell in found if found[cell] == is_mine) for is_mine in (0, 1)]

    assert list(outcomes(steps)) == [[step.safe, step.mines] for step in steps]
    assert [bool(step.safe) for step in steps] == [step is steps[-1] for step in steps]
    for i, step in enumerate(steps):
        assert step.numbers == sorted(opened.intersection(step.numbers))
        fewer = [replace(step, numbers=list({*step.numbers} - {one})) for one in step.numbers]
        for spared in fewer + [replace(step, total=False)] * step.total:
            assert not any(safe for safe, _ in outcomes([*steps[:i], spared, *steps[i + 1 :]]))
    sizes = [min(len(step.numbers) + step.total, logic.EXTREME) for step in steps]
    hardest = max(sizes, default=logic.GUESS)
    assert hardest == logic.Position(links, mined, opened, known).next_safe()
    return hardest


@KINDS
def test_explanations_through_whole_games(kind):
    (geometry, links), rng, seen = geometry_of(kind, 6, 7), np.random.default_rng(0), set()
    for seed in range(12):
        dealing = {"difficulty": "hard" if seed % 2 else "extreme"} if seed < 6 else {}
        game = ms.Game(6, 7, 9, seed=seed, lives=9, geometry=geometry, **dealing)
        game.reveal(0, 0)
        while game.status == ms.Status.PLAYING:
            view = game.view.copy()
            chances = np.where(game.board == ms.MINE, [0, 1, 0.6][seed % 3], 0.1 * (seed % 3 == 2))
            view[(view == ms.HIDDEN) & (rng.random(view.shape) < chances)] = ms.FLAG
            steps = ms.explain(view, 9, geometry=geometry)
            seen.add(check_explanation(steps, view, game.board, links))
            for cell in steps[-1].safe if steps else [rng.choice(np.argwhere(view // 2 == 5))]:
                game.reveal(*cell)
    assert seen == set(ms.Difficulty)


@pytest.mark.parametrize(
    ("view", "mines", "sentences"),
    [
        ("*1??", 2, ["The 1 at (0, 1) already has its mine, so (0, 2) is safe."]),
        ("0F??", 1, ["The 0 at (0, 0) touches no mine, so (0, 1) is safe."]),
        (
            "*2*/???",
            2,
            ["The 2 at (0, 1) already has its mines, so (1, 0), (1, 1) and (1, 2) are safe."],
        ),
        (
            "1?1???",
            2,
            [
                "The 1 at (0, 0) has just enough hidden cells around it, so (0, 1) is a mine.",
                "The 1 at (0, 2) already has its mine, so (0, 3) is safe.",
            ],
        ),
        ("1F1???", 2, ["The 1 at (0, 2) already has its mine, so (0, 3) is safe."]),
        ("*??", 1, ["Every mine is found, so (0, 1) and (0, 2) are safe."]),
        (
            "?1??",
            1,
            [
                "The 1 at (0, 1) needs 1 mine among (0, 0) and (0, 2). "
                "The whole board has only 1 mine left. So (0, 3) is safe."
            ],
        ),
        ("?1?", 1, []),
        ("1?", 1, []),
    ],
)
def test_sentences(view, mines, sentences):
    steps = ms.explain(cells(view), mines)
    assert list(map(str, steps)) == list(map(str, pickle.loads(pickle.dumps(steps)))) == sentences


def test_a_long_list_of_cells_is_cut_short_in_the_sentence_alone():
    (step,) = ms.explain(np.full((20, 20), ms.HIDDEN), 0)
    assert (len(step.safe), str(step)[-28:]) == (400, "and 393 more cells are safe.")


def test_a_view_that_no_board_fits():
    with pytest.raises(ValueError, match="no board fits"):
        ms.explain(cells("2?"), 1)
