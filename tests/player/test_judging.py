"""`judge` against `deduce` and every layout, and `review` against `judge`."""

import pickle
from collections import Counter

import brute_force
import numpy as np
import pytest
import reference
from helpers import (
    KINDS_OF_GEOMETRY,
    cells,
    game_on,
    geometries,
    lattice,
    mask,
    mid_game_views,
    outside_cases,
)

import minesweeper as ms
from minesweeper import Difficulty, Verdict

PROTECTED = (Verdict.PROVEN, 0, 0, Difficulty.EASY)
SHAPES = [None, *KINDS_OF_GEOMETRY]


def shaped(rows, cols, kind):
    return geometries(rows, cols, *kind) if kind else (None, reference.classic(rows, cols))


def check_every_cell(view, mines, risks, geometry=None):
    """Returns the pairs of verdict and difficulty that it met."""
    levels = ms.deduce(view, mines, geometry=geometry).difficulty.astype(int)
    closed = np.isin(view, [ms.HIDDEN, ms.FLAG])
    least = risks[closed].min(initial=1)
    easiest = levels[closed & (risks == 0)].min(initial=Difficulty.GUESS)
    wasted = view != ms.HIDDEN
    cases = [wasted, risks == 0, risks == 1, np.full(view.shape, least == 0)]
    verdicts = [Verdict.WASTED, Verdict.PROVEN, Verdict.BLUNDER, Verdict.NEEDLESS_GUESS]
    rows, cols = np.indices(view.shape).reshape(2, -1)
    views = np.broadcast_to(view, (view.size, *view.shape))
    found = ms.judge(views, mines, rows, cols, geometry=geometry, threads=2)
    assert (found.verdict == np.select(cases, verdicts, Verdict.FORCED_GUESS).ravel()).all()
    assert (found.difficulty == np.select(cases[:3], [5, levels, levels], easiest).ravel()).all()
    np.testing.assert_allclose(found.risk, np.where(wasted, 0, risks).ravel())
    np.testing.assert_allclose(found.least_risk, least)
    assert ms.judge(view, mines, 0, 1, geometry=geometry) == tuple(field[1] for field in found)
    return set(zip(found.verdict.tolist(), found.difficulty.tolist(), strict=True))


@pytest.mark.parametrize("kind", SHAPES, ids=str)
def test_judge_agrees_with_every_layout(kind):
    geometry, links = shaped(4, 4, kind)
    rng = np.random.default_rng(1)
    for seed in range(12):
        board = np.array(ms.generate(4, 4, 4, seed=seed, geometry=geometry))
        view = board.copy()
        playable = rng.permutation(np.flatnonzero(board != ms.VOID))
        view.flat[playable[: seed % 9]] = ms.HIDDEN
        view.flat[playable[-1]] = ms.FLAG
        view[(view < ms.MINE) & (rng.random(view.shape) < 0.4)] = ms.SAFE
        by_total = [brute_force.fitting_boards(view, total, links) for total in range(14)]
        for mines, boards in (4, by_total[4]), (None, np.concatenate(by_total)):
            check_every_cell(view, mines, (boards == ms.MINE).mean(axis=0), geometry)


def test_judge_agrees_with_probabilities_at_every_difficulty():
    met = set()
    for seed in range(100):
        board = ms.generate(7, 7, 12, seed=seed)
        hidden = (board == ms.MINE) | (np.random.default_rng(seed).random((7, 7)) < 0.65)
        hidden |= board == 0  # or some cell would nearly always be easy
        view = np.where(hidden, ms.HIDDEN, board)
        for mines in 12, None:
            met |= check_every_cell(view, mines, ms.probabilities(view, mines))
    assert met >= {(verdict, level) for verdict in (0, 2, 3) for level in (1, 2, 3, 4)} | {(1, 5)}


def test_a_stack_takes_one_or_each():
    views = np.array(mid_game_views(ms.BEGINNER, 3))
    assert ms.judge(views, 10, 2, [3, 3, 3]) == ms.judge(views, [10] * 3, [2, 2, 2], 3)
    assert ms.judge(views[:0], 10, 0, 0).risk.shape == (0,)
    assert ms.judge(cells("1*"), 1, 0, 0) == (Verdict.WASTED, 0, 1, Difficulty.GUESS)


def test_bad_arguments_are_named():
    view = cells("1??")
    with pytest.raises(IndexError, match="col must be from 0 to 2, got 3"):
        ms.judge(view, 1, 0, 3)
    with pytest.raises(IndexError, match=r"row\[1\] must be from 0 to 0, got -1"):
        ms.judge([view, view], 1, [0, -1], 0)
    with pytest.raises(ValueError, match=r"row must have shape \(2,\)"):
        ms.judge([view, view], 1, [0], 0)
    with pytest.raises(ValueError, match=r"view\[1\]"):
        ms.judge([view, view], [1, 0], 0, 0)


def test_the_local_rule_is_refused():
    game = ms.Game(9, 9, 10, seed=1, rule="local")
    for call in game.review, lambda: ms.judge(game.view, 10, 0, 0):
        with pytest.raises(ValueError, match="not equally likely"):
            call()


def judged(game, move, links):
    """What a review should say of the move that is about to be made."""
    kind, *cell = move
    clicked = links[tuple(cell)] if kind == "chord" else [tuple(cell)]
    clicks = [ms.judge(game.view, game.mines, *at) for at in clicked if game.view[at] == ms.HIDDEN]
    if kind == "flag" or not clicks:
        return None
    if game.board is None and game.first_click != "any":
        return PROTECTED
    return max(clicks, key=lambda click: (click.risk, click.difficulty))


def play_at_random(game, links, rng, expected):
    spots = list(links)
    for _ in range(120):
        kind = rng.choice(["reveal", "flag", "flag", "chord", "chord", "chord", "undo", "redeal"])
        if kind == "undo" or game.status != ms.Status.PLAYING:
            game.undo()
            del expected[len(game.moves) :]
        elif kind == "redeal":
            if game.board is not None:
                game.redeal(ms.sample_boards(game.view, game.mines, count=1, seed=1)[0])
        else:
            move = (str(kind), *map(int, spots[rng.integers(len(spots))]))
            judgement = judged(game, move, links)
            if game.apply(move).waves:
                expected.append(judgement)
    assert game.review() == expected


@pytest.mark.parametrize("kind", SHAPES, ids=str)
@pytest.mark.parametrize(
    "options", [{}, {"first_click": "any"}, {"start": (0, 0)}, {"lives": 4}, {"rule": "single"}]
)
def test_review_agrees_with_judge_on_each_earlier_view(kind, options):
    geometry, links = shaped(8, 9, kind)
    rng = np.random.default_rng(2)
    game, expected = ms.Game(8, 9, 14, seed=3, geometry=geometry, **options), []
    play_at_random(game, links, rng, expected)
    assert pickle.loads(pickle.dumps(game)).review() == game.copy().review() == expected
    play_at_random(game.copy(history=False), links, rng, [])
    if game.board is not None:
        on_board = ms.Game.from_board(game.board, view=game.view, lives=5)
        play_at_random(on_board, links, rng, [])
    game.reset()
    play_at_random(game, links, rng, [])


def test_only_a_first_click_that_could_not_lose_is_protected():
    game = ms.Game(9, 9, 10, seed=1)
    game.flag(0, 0)
    game = game.copy(history=False)
    game.reveal(4, 4)
    assert game.review() == [PROTECTED]
    game = game_on("*...")
    game.reveal(0, 1)
    assert game.review() == [(Verdict.FORCED_GUESS, 0.25, 0.25, Difficulty.GUESS)]


def test_a_review_goes_on_past_the_work_limit():
    view = lattice(23, 23, 176)
    with pytest.raises(ms.TooHardError):
        ms.judge(view, 176, 11, 6)
    game = ms.Game.from_board(ms.generate(23, 23, 176, seed=1), view=view)
    game.reveal(11, 6)  # which brings the position within the limit
    second = ms.judge(game.view, 176, 11, 8)
    game.reveal(11, 8)
    assert game.review() == [None, second]


def test_games_that_people_played():
    verdicts = Counter()
    for case in outside_cases("played.jsonl"):
        game, expected = ms.Game.from_board(mask(case["board"])), []
        links = reference.classic(game.rows, game.cols)
        for move in case["moves"]:
            judgement = judged(game, move, links)
            if game.apply(move).waves:
                expected.append(judgement)
        review = game.review()
        assert review == expected
        assert (review[-1].risk > 0) or case["status"] != "lost"
        verdicts.update(judgement.verdict for judgement in review if judgement)
    assert verdicts[Verdict.PROVEN] > verdicts[Verdict.NEEDLESS_GUESS] > 0
