import pickle
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import ROOT

import minesweeper as ms

FIELDS = "won", "safe_left", "guesses", "stuck_at"
HOLES = np.eye(7, 8, dtype=bool)[::-1]
SETTINGS = {
    "classic": {"rows": 8, "cols": 9, "mines": 14},
    "opening": {"rows": 8, "cols": 9, "mines": 16, "first_click": "opening"},
    "unprotected": {"rows": 5, "cols": 5, "mines": 6, "first_click": "any"},
    "one row": {"rows": 1, "cols": 12, "mines": 3},
    "hexagons": {"mines": 11, "geometry": ms.Geometry(7, 8, neighbors="hex")},
    "torus": {"mines": 11, "geometry": ms.Geometry(7, 8, wrap=True)},
    "holes": {"mines": 9, "geometry": ms.Geometry(7, 8, holes=HOLES)},
}


def records(result, fields=FIELDS):
    return list(zip(*(getattr(result, name).tolist() for name in fields), strict=True))


def safe_left(game):
    return int(np.count_nonzero((game.view == ms.HIDDEN) & (game.board != ms.MINE)))


def by_hints(game, start):
    game.reveal(*start)
    stuck = []
    while game.status == ms.Status.PLAYING:
        row, col, risk = game.hint()
        if risk > 0:
            stuck.append(safe_left(game))
        game.reveal(row, col)
    return game.status == ms.Status.WON, safe_left(game), len(stuck), stuck[0] if stuck else 0


def first_hidden(views):
    return (np.asarray(views) == ms.HIDDEN).reshape(len(views), -1).argmax(axis=1)


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_records_are_those_of_games_played_by_hints(settings):
    result = ms.simulate(**settings, games=60, seed=2, index=5, start=(0, 1), outcomes=True)
    games = [ms.Game(**settings, seed=2, index=index) for index in range(5, 65)]
    assert records(result) == [by_hints(game, (0, 1)) for game in games]
    assert 0 < result.wins == result.won.sum() < 60
    assert result.guesses.max() > 1


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_a_policy_records_how_far_it_got(settings):
    result = ms.simulate(
        **settings, games=30, seed=2, start=(0, 1), policy=first_hidden, outcomes=True
    )
    expected = []
    for index in range(30):
        game = ms.Game(**settings, seed=2, index=index)
        game.reveal(0, 1)
        while game.status == ms.Status.PLAYING:
            game.reveal(*np.argwhere(game.view == ms.HIDDEN)[0])
        expected.append((game.status == ms.Status.WON, safe_left(game)))
    assert records(result, FIELDS[:2]) == expected
    assert result.guesses is result.stuck_at is None


@pytest.mark.parametrize(("policy", "fields"), [(None, FIELDS), (first_hidden, FIELDS[:2])])
def test_records_do_not_depend_on_how_the_work_is_split(policy, fields):
    settings = SETTINGS["hexagons"] | {"games": 301, "seed": 3, "policy": policy, "outcomes": True}
    expected = records(ms.simulate(**settings), fields)
    assert records(ms.simulate(**settings, threads=3), fields) == expected
    with ThreadPoolExecutor(2) as pool:
        result = ms.simulate(**settings, executor=pool)
    assert records(pickle.loads(pickle.dumps(result)), fields) == expected


@pytest.mark.parametrize("policy", [None, first_hidden])
def test_there_are_no_records_unless_asked_for(policy):
    result = ms.simulate(games=3, policy=policy)
    assert [getattr(result, name) for name in FIELDS] == [None] * 4


def test_a_stored_simulation_has_no_counts():
    result = ms.Simulation(2, 1, 7, np.array([True, False]))
    for name in FIELDS[1:]:
        del vars(result)[name]  # as versions 1 and 2 pickled it
    loaded = pickle.loads(pickle.dumps(result))
    assert loaded.won.tolist() == [True, False]
    assert loaded.safe_left is loaded.guesses is loaded.stuck_at is None


def test_difficulty_chooses_the_boards():
    settings = {"seed": 1, "start": (4, 4), "difficulty": "hard"}
    result = ms.simulate(*ms.BEGINNER, games=10, outcomes=True, **settings)
    assert records(result) == [(True, 0, 0, 0)] * 10
    seen = []

    def watch(views):
        seen.append(np.array(views))
        return first_hidden(views)

    ms.simulate(*ms.BEGINNER, games=10, policy=watch, **settings)
    boards = ms.generate(*ms.BEGINNER, count=10, **settings)
    assert ((seen[0] == boards) | (seen[0] == ms.HIDDEN)).all()
    with pytest.raises(ValueError, match="difficulty"):
        ms.simulate(games=1, difficulty="tricky")


def test_the_density_study(tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    picture = tmp_path / "density.png"
    monkeypatch.setattr(sys, "argv", ["study", "--games", "20", "--output", str(picture)])
    example = runpy.run_path(str(ROOT / "examples/density_study.py"), run_name="__main__")
    assert picture.read_bytes().startswith(b"\x89PNG")
    wins, guesses = example["study"](20).axes
    assert len(wins.lines) == len(guesses.lines) == 2
    for win_rates, counts in zip(wins.lines, guesses.lines, strict=True):
        assert win_rates.get_ydata()[0] > win_rates.get_ydata()[-1]
        assert counts.get_ydata()[0] < counts.get_ydata()[-1]


@pytest.mark.parametrize("option", [["--games", "0"], ["--output", "missing/density.png"]])
def test_the_density_study_checks_its_options_first(option, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setattr(sys, "argv", ["study", *option])
    with pytest.raises(SystemExit, match="2"):
        runpy.run_path(str(ROOT / "examples/density_study.py"), run_name="__main__")
