"""Losing, saving, hints and coming back to a board in `play`."""

import io
import os
import re
import shlex
import sys

import numpy as np
import pytest
from helpers import posix_only

import minesweeper as ms

PLAY = "play --level beginner --seed 8 --start 4 4"
BOARD = ms.generate(seed=8, start=(4, 4))
MINES = [f"{row} {col}" for row, col in np.argwhere(BOARD == ms.MINE)]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def last_grid(out, rows=9):
    lines = re.findall(r"^\d \| (.*)", out, re.MULTILINE)[-rows:]
    return np.array([line.split(" | ") for line in lines])


def replay_command(out):
    line = out.rpartition("Play this board again: minesweeper ")[2]
    return shlex.split(line.replace("\\", "/") if os.name == "nt" else line)


def game_after(cli, command, *typed):
    """Return the game that a command and some moves lead to."""
    status, _, err = cli(command, *typed, "save probe")
    assert status == 0, err
    game = ms.Game.load("probe")
    os.remove("probe")
    return game


def test_a_loss_shows_no_other_mine_until_the_player_leaves(cli):
    out = cli(PLAY, MINES[3], "")[1]
    offer, _, ending = out.partition("Type undo")
    assert ("X" in offer, offer.count("*"), "--seed" in offer) == (False, 1, False)
    assert "{} {}".format(*np.argwhere(last_grid(ending) == "*")[0]) == MINES[3]
    assert np.array_equal(
        ms.load_board(io.StringIO(ending.split("\n\n")[0].split("\n", 1)[1])), BOARD
    )
    assert "GAME OVER" in ending


def test_a_loss_can_be_undone(cli):
    safe = [f"{row} {col}" for row, col in np.argwhere(BOARD != ms.MINE)]
    out = cli(PLAY, MINES[3], "undo", *safe)[1]
    assert ("You WON" in out, "GAME OVER" in out, out.count("X")) == (True, False, 10)


@pytest.mark.parametrize("leave", ["", "quit"])
def test_only_enter_or_quit_leaves_a_lost_game(cli, leave):
    out = cli(PLAY, MINES[0], "udno", "0 0", "hint", "help", "save x.json", leave, "undo")[1]
    assert (out.count("Type undo to take"), out.count("The game is lost")) == (6, 3)
    assert "GAME OVER" in out
    assert ms.Game.load("x.json").status == ms.Status.LOST
    assert game_after(cli, "play --resume x.json", "undo").status == ms.Status.PLAYING


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["0 1", "0 1"], "That cell is already open."),
        (["0 1", "f 0 1"], "That cell is already open."),
        (["f 0 1", "0 1"], "That cell is flagged; f 0 1 takes the flag away."),
        (["c 0 1"], "A chord needs an open number, and that cell shows none."),
        (["0 1", "c 0 1"], "A chord needs as many flags around the number as it shows."),
        (["0 0", "c 0 0"], "That number has no hidden cell around it to open."),
    ],
)
def test_a_move_that_does_nothing_says_why(cli, typed, reason):
    ms.Game.from_board([[0, 1, ms.MINE, 1]]).save("row")
    out = cli("play --resume row", *typed)[1]
    assert re.findall("Incorrect Input!! (.*)", out) == [reason]


def test_undo_leaves_the_start_cell_open(cli):
    assert "no move to undo" in cli(PLAY, "undo")[1]
    assert np.array_equal(game_after(cli, PLAY, "undo", MINES[0]).board, BOARD)


@pytest.mark.parametrize("saving", [[], ["save kept"]])
def test_the_replay_command_of_a_game_with_a_start(cli, saving):
    opening = game_after(cli, PLAY).view
    row, col = np.argwhere((opening == ms.HIDDEN) & (BOARD != ms.MINE))[0]
    again = game_after(cli, replay_command(cli(PLAY, f"{row} {col}", *saving)[1]))
    assert np.array_equal(again.board, BOARD)
    assert np.array_equal(again.view, opening)


def test_wrong_flags_are_marked(cli):
    view = game_after(cli, PLAY).view
    row, col = np.argwhere((view == ms.HIDDEN) & (BOARD != ms.MINE))[0]
    out = cli(PLAY, f"f {row} {col}", f"f {MINES[1]}", MINES[0])[1]
    assert "!" not in last_grid(out.partition("Type undo")[0])
    assert np.argwhere(last_grid(out) == "!").tolist() == [[row, col]]


def test_a_game_with_lives_goes_on(cli):
    ms.Game.from_board(BOARD, lives=2).save("lives")
    out = cli("play --resume lives", MINES[0], "hint", MINES[1])[1]
    assert re.findall("You stepped on a mine.(.*)", out) == [" Lives left: 1", ""]
    assert "has a 11.2% chance" in out  # 9 mines in 80 cells


@pytest.mark.parametrize("option", ["--resume", "--board"])
def test_a_game_with_a_geometry_is_refused(cli, option):
    game = ms.Game(mines=3, seed=1, geometry=ms.Geometry(4, 4, wrap=True))
    game.reveal(0, 0)
    game.save("wrapped")
    status, out, err = cli(f"play {option} wrapped")
    assert (status, out, "only the classic board" in err) == (2, "", True)


def test_a_hint_under_the_local_rule_has_no_percentage(cli):
    out = cli("play --level expert --seed 1 --rule local", "hint")[1]
    assert "is safe" in out  # the first click
    for seed in range(10):
        out += cli(f"play --level expert --seed {seed} --rule local --start 4 4", "hint")[1]
    assert ("is a guess" in out, "%" in out, "nan" in out) == (True, False, False)


@pytest.mark.parametrize("answer", [["n"], [""], ["4 4"], ["quit"], []])
def test_save_keeps_an_unrelated_file(cli, tmp_path, answer):
    (tmp_path / "notes.txt").write_text("milk")
    out = cli(PLAY, "save notes.txt", *answer)[1]
    assert ("Replace it?" in out, "Saved" in out) == (True, False)
    assert (tmp_path / "notes.txt").read_text() == "milk"


def test_save_asks_only_about_a_file_that_is_not_this_games(cli, tmp_path):
    (tmp_path / "a").write_text("milk")
    out = cli(PLAY, "save a", "Y", "save b", f"f {MINES[0]}", "save ./a")[1]
    assert (out.count("Replace it?"), out.count("Saved")) == (1, 3)
    assert ms.Game.load("a").mines_left == 9
    out = cli("play --resume a", f"save {tmp_path / 'a'}", "save b", "n")[1]
    assert (out.count("Replace it?"), out.count("Saved")) == (1, 1)


@pytest.mark.parametrize(
    "options",
    [
        "--level expert",
        "--level expert --first-click opening --rule local",
        "--rows 8 --cols 9 --mines 30 --rule single",
        "--level intermediate --no-guess",
        "--level intermediate --difficulty hard",
        "--level intermediate --difficulty easy medium",
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_replay_command_deals_the_same_board(cli, options, seed):
    command = f"play {options} --seed {seed}"
    typed = "f 0 0", "f 0 0", "5 5", "undo", "2 7"
    first = game_after(cli, command, *typed)
    for saving in [], ["save kept"]:
        again = game_after(cli, replay_command(cli(command, *typed, *saving)[1]))
        assert np.array_equal(again.board, first.board)
        assert np.array_equal(again.view, first.view)


def test_the_replay_command_does_not_start_on_a_mine(cli):
    board = ms.generate(seed=1)
    mine, safe = (np.argwhere(cells)[0] for cells in (board == ms.MINE, board != ms.MINE))
    out = cli("play --level beginner --seed 1 --first-click any", "{} {}".format(*mine))[1]
    again = game_after(cli, replay_command(out), "{} {}".format(*safe))
    assert (again.status, np.array_equal(again.board, board)) == (ms.Status.PLAYING, True)


def saved_games():
    yield ms.Game(*ms.EXPERT, seed=1)  # saved before the first click
    for options in {"index": 5, "rule": "local"}, {"lives": 3}, {"first_click": "opening"}:
        game = ms.Game(*ms.EXPERT, seed=1, **options)
        game.reveal(8, 8)
        yield game
    yield game.copy(history=False)
    moved = game.copy()
    moved.redeal(ms.sample_boards(game.view, game.mines, seed=1))
    yield moved
    yield ms.Game.from_board(BOARD)


@pytest.mark.parametrize("game", list(saved_games()), ids=range(7))
@pytest.mark.parametrize("typed", [["2 7", "f 0 0"], ["undo", "2 7"]])
def test_the_replay_command_of_a_resumed_game(cli, game, typed):
    game.save("-x.json")
    first = game_after(cli, "play --resume=-x.json", *typed)
    again = game_after(cli, replay_command(cli("play --resume=-x.json", *typed)[1]))
    assert np.array_equal(again.board, first.board)
    assert (again.lives, again.rule, again.index) == (game.lives, game.rule, game.index)
    assert again.moves in ([], first.moves[:1])


@posix_only
@pytest.mark.parametrize("name", ["-x.txt", "--seed", "it's $HOME; *", "~"])
def test_the_replay_command_of_a_board_with_an_awkward_name(cli, tmp_path, name):
    (tmp_path / name).write_text("--!\n!--\n")
    out = cli(["play", f"--board={name}", "--symbols=-=.", "--symbols=!=*"], "0 0")[1]
    assert game_after(cli, replay_command(out)).board.tolist() == [[1, 2, 9], [9, 2, 1]]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_printed_as_it_is(monkeypatch):
    from minesweeper.cli import main

    ms.Game().save(b"caf\xe9")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(shown := io.BytesIO(), "utf-8"))
    assert main(["play", "--resume", os.fsdecode(b"caf\xe9")]) == 0
    assert b"--resume 'caf\xe9'" in shown.getvalue()


def test_a_game_that_can_be_resumed_does_not_show_its_seed(cli):
    out = cli("play --level expert", "4 4", "hint", "save game")[1]
    out += cli("play --resume game", "hint")[1]
    assert str(ms.Game.load("game").seed) not in out
    assert out.count("Play this board again") == 2


def test_a_hint_marks_its_cell(cli):
    out = cli(PLAY, "hint")[1]
    row, col = re.search(r"Hint: row (\d), column (\d)", out).groups()
    assert np.argwhere(last_grid(out) == "@").tolist() == [[int(row), int(col)]]


def game_with_a_long_proof():
    for seed in range(100):
        game = ms.Game(*ms.EXPERT, seed=seed, first_click="opening")
        game.reveal(8, 15)
        while game.status == ms.Status.PLAYING and (steps := ms.explain(game.view, game.mines)):
            if len(steps) > 5 and all(len(str(step)) < 150 for step in steps):
                return game, steps
            for cell in steps[-1].safe:
                game.reveal(*cell)
    raise AssertionError("no game has a long proof")


@pytest.mark.parametrize("width", [45, 52, 63, 80])
def test_a_long_explanation_is_wrapped_and_cut_short(cli, width):
    game, steps = game_with_a_long_proof()
    game.save("chain")
    out = cli("play --resume chain", "hint", width=width)[1]
    lines = out[out.index("Hint:") : out.rindex("Enter Row")].splitlines()
    assert max(map(len, lines)) <= width
    assert all(line.count("(") == line.count(")") for line in lines)
    reasons = [*steps[:3], f"... {len(steps) - 4} more steps ...", steps[-1]]
    assert " ".join(" ".join(lines).split()).endswith(" ".join(map(str, reasons)))
