"""`solve` on a saved game answers for that game's own rules."""

import itertools
import json
import re

import numpy as np
import pytest

import minesweeper as ms


def test_the_local_rule_gets_proofs_but_no_chances(cli, tmp_path):
    verdicts = set()
    for seed in range(30):
        game = ms.Game(*ms.EXPERT, seed=seed, rule="local")
        game.reveal(8, 8)
        game.save(tmp_path / "game")
        status, out, err = cli(["solve", tmp_path / "game"])
        assert (status, "%" in out, "rule='local'" in err) == (0, False, True)
        row, col, verdict = re.search(r"row (\d+), column (\d+) is (safe|a guess)", out).groups()
        verdicts.add(verdict)
        if verdict == "safe":
            assert game.board[int(row), int(col)] != ms.MINE
            assert f"({row}, {col})" in out
        result = json.loads(cli(["solve", tmp_path / "game", "--json"])[1])
        assert result["probabilities"] is None
        assert result["hint"]["risk"] == (0 if verdict == "safe" else None)
    assert verdicts == {"safe", "a guess"}


def chances_by_brute_force(view, mines, geometry):
    fitting = []
    for cells in itertools.combinations(np.flatnonzero(np.isin(view, [ms.MINE, ms.HIDDEN])), mines):
        mask = np.isin(np.arange(view.size), cells).reshape(view.shape)
        board = np.asarray(ms.Game.from_board(mask, geometry=geometry).board)
        if np.array_equal(board[view <= ms.MINE], view[view <= ms.MINE]):
            fitting.append(mask)
    return np.mean(fitting, axis=0)


@pytest.mark.parametrize(
    "shape",
    [{}, {"neighbors": "hex"}, {"wrap": True}, {"holes": np.eye(4, dtype=bool)}],
    ids=range(4),
)
def test_a_geometry_and_lives_get_the_true_chances(cli, tmp_path, shape):
    geometry = ms.Geometry(4, 4, **shape)
    game = ms.Game(mines=4, seed=1, geometry=geometry, lives=2)
    game.reveal(1, 2)
    game.reveal(*np.argwhere(game.board == ms.MINE)[0])
    game.save(tmp_path / "game")
    view = np.array(game.view)
    expected = chances_by_brute_force(view, 4, geometry)
    result = json.loads(cli(["solve", tmp_path / "game", "--json"])[1])
    hidden = view == ms.HIDDEN
    assert np.allclose(np.array(result["probabilities"])[hidden], expected[hidden])
    status, out, err = cli(["solve", tmp_path / "game"])
    assert (status, err) == (0, "")
    shown = [int(percent) for percent in re.findall(r"(\d+)%", out.partition("Best")[0])]
    assert np.allclose(shown, 100 * expected[hidden], atol=0.51)


def test_a_protected_first_click_has_no_risk(cli, tmp_path):
    path = tmp_path / "game"
    ms.Game(*ms.EXPERT, first_click="opening").save(path)
    from_stdin = cli("solve - --json", path.read_text())[1]
    assert from_stdin == cli(["solve", path, "--json"])[1]
    result = json.loads(from_stdin)
    assert result["hint"] == {"row": 3, "col": 3, "risk": 0}
    assert not np.any(result["probabilities"])
    assert "row 3, column 3 is safe" in cli(["solve", path])[1]


def test_another_total_or_no_protection_leaves_the_first_click_a_guess(cli, tmp_path):
    path = tmp_path / "game"
    ms.Game(*ms.EXPERT).save(path)
    assert "10.0% chance" in cli(["solve", path, "--mines", 48])[1]
    ms.Game(*ms.EXPERT, first_click="any").save(path)
    assert "20.6% chance" in cli(["solve", path])[1]


def test_a_lost_game_is_said_to_be_lost(cli, tmp_path):
    game = ms.Game.from_board([[9, 1, 0]])
    game.reveal(0, 0)
    game.save(tmp_path / "game")
    assert "already lost" in cli(["solve", tmp_path / "game"])[2]
