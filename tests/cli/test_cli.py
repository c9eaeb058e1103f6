import contextlib
import json
import os
import re
import select
import signal
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest
from helpers import ROOT, posix_only, run_python

import minesweeper as ms

COMMAND = [sys.executable, "-m", "minesweeper"]


def moves_to(board, wanted):
    return [f"{row} {col}" for row, col in np.argwhere(wanted(board))]


def shell(line, folder):
    line = line.replace("minesweeper", f'"{sys.executable}" -m minesweeper')
    return subprocess.run(
        line, shell=True, cwd=folder, input="", capture_output=True, text=True, timeout=99
    )


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextlib.contextmanager
def terminal(command, **env):
    """The program's side stays open, since macOS drops what is unread once that is closed."""
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm"} | env
    with subprocess.Popen(COMMAND + command.split(), stdin=theirs, stdout=theirs, env=env) as child:
        try:
            yield ours
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)


def read_until(descriptor, wanted):
    shown = b""
    while wanted not in shown:
        assert select.select([descriptor], [], [], 60)[0], shown
        shown += os.read(descriptor, 4096)
    return shown


def test_help_and_version(cli):
    assert run_python("-m", "minesweeper", "--version").stdout.split() == [
        "minesweeper",
        version("minesweeper-engine"),
    ]
    for command in ("", "--help", "generate --help", "play --help"):
        status, out, _ = cli(command)
        assert (status, "usage:" in out) == (0, True)


def test_generate_prints_cells_then_squares(cli):
    board = ms.generate(seed=5)
    grid = ["".join(" 12345678*"[code] + " " for code in row) for row in board]
    squares = "".join(f"{i + 1}, " for i in range(81) if board.flat[i] == ms.MINE)
    assert cli("generate --seed 5") == (0, "\n".join([*grid, "", f"[ {squares}]", ""]), "")
    assert cli("generate --rows 1 --cols 2 --mines 0")[1] == "    \n\n[ ]\n"


def test_generate_counts_up_the_index_and_watch_pauses(cli, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    out = cli("generate --level expert --seed 5 --count 3")[1]
    assert re.split(r"\n\n\[.*\]\n\n?", out)[:-1] == [
        ms.render_text(board) for board in ms.generate(*ms.EXPERT, seed=5, count=3)
    ]
    assert cli("generate --level expert --seed 5 --count 3 --watch")[1] == out
    assert pauses == [3, 3]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("generate --rows 5", "all three"),
        ("generate --level expert --rows 5 --cols 5 --mines 1", "either --level"),
        ("generate --rows 2 --cols 2 --mines 5", "mines must be from 0 to 4"),
        ("generate --count 0", "--count"),
        ("generate --watch nan", "--watch"),
        ("generate --seed x", "--seed"),
        ("play --seed -1", "seed must be"),
        ("play --rule flood", "--rule"),
        ("generate --no-guess --start 9 0", "row must be from 0 to 8"),
        ("generate --no-guess --rows 5000 --cols 5000 --mines 9", "too large for no_guess"),
        ("simulate --rows 2 --cols 2 --mines 4", "mines must be"),
        ("generate --count 2 --output a.txt", "only a .npy file"),
        ("play --restart", "--restart needs --resume"),
        ("generate --output no/such/folder.txt", "no/such/folder.txt: No such file"),
        ("play --board missing.txt", "missing.txt: No such file"),
        ("play --resume a --seed 0", "--seed does not go with --resume"),
        ("play --board a --no-guess", "--no-guess does not go with --board"),
        ("generate --difficulty guess", "invalid choice"),
        ("generate --difficulty hard easy", "(lowest, highest)"),
        ("play --level beginner --difficulty easy --no-guess", "does not go with difficulty"),
        ("play --level beginner --start 9 0", "row must be from 0 to 8"),
        ("play --board a --difficulty easy", "--difficulty does not go with --board"),
        ("play --resume a --start 0 0", "--start does not go with --resume"),
        ("dance", "invalid choice"),
    ],
)
def test_errors_are_one_line(cli, command, reason):
    status, out, err = cli(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err


def test_play_to_a_win_and_replay(cli):
    moves = moves_to(ms.generate(seed=8, start=(4, 4)), lambda board: board != ms.MINE)
    status, out, _ = cli("play --seed 8", "nonsense", "1", "4", "4", *moves)
    assert status == 0
    for text in ("Welcome", "Choose a difficulty", "Enter Row Number:", "Enter Column Number:"):
        assert text in out
    assert "0 | ? | ? | ? | ? | ? | ? | ? | ? | ?\n" in out
    assert "You WON" in out
    assert out.count("X") == 10
    assert "\x1b" not in out
    assert out.endswith("minesweeper play --level beginner --seed 8 --start 4 4\n")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["what"], "not a row number"),
        ([""], "not a row number"),
        (["1 2 3"], "not a row number"),
        (["²"], "not a row number"),
        (["1", "x"], "not a column number"),
        (["9 0"], "row must be from 0 to 8"),
        (["0,-1"], "col must be from 0 to 8"),
        (["4 4", "4,4"], "already open"),
        (["4 4", "f 4 4"], "already open"),
        (["F 4 4", "4 4"], "flagged"),
        (["c 4 4"], "A chord needs"),
        (["undo"], "no move to undo"),
    ],
)
def test_play_explains_incorrect_input_and_goes_on(cli, typed, reason):
    status, out, _ = cli("play --level beginner --seed 8", *typed, "help", "quit", "help")
    assert (status, out.count("Incorrect Input!!"), out.count("take back")) == (0, 1, 1)
    assert reason in out


def test_play_flags_and_undoes(cli):
    out = cli("play --level beginner", "f 0 0", "f 0", "1", "undo")[1]
    assert re.findall(r"Mines left: (\d+)", out) == ["10", "9", "8", "9"]


@pytest.mark.parametrize(
    ("level", "width", "bars"),
    [
        ("intermediate", 80, True),
        ("expert", 80, False),
        ("expert", 100, False),
        ("expert", 200, True),
    ],
)
def test_the_grid_fits_and_stays_aligned(cli, level, width, bars):
    out = cli(f"play --level {level}", "f 12 13", width=width)[1]
    lines = out.split("Enter Row Number: \n")[1]
    lines = lines.partition("\nMines left")[0].splitlines()
    assert len({len(line) for line in lines}) == 1
    assert len(lines[0]) <= width
    assert (" | " in lines[0]) == bars
    header, flagged = lines[:-17], lines[-4]
    at, span = flagged.index("F"), 3 - len(header)
    assert flagged.startswith("12")
    assert "".join(line[at + 1 - span : at + 1] for line in header) == "13"


@posix_only
@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal_only_without_no_color(no_color):
    with terminal("play --rows 2 --cols 2 --mines 1", NO_COLOR=no_color) as ours:
        assert (b"\x1b[2m?" in read_until(ours, b"Mines left")) == (not no_color)


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
def test_no_colour_on_the_classic_console_of_windows(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    for name in "TERM", "NO_COLOR", "WT_SESSION":
        monkeypatch.delenv(name, raising=False)
    assert "\x1b" not in cli("play --level beginner")[1]
    monkeypatch.setenv("WT_SESSION", "1")
    assert "\x1b" in cli("play --level beginner")[1]


@pytest.mark.parametrize(
    ("stop", "status"),
    [pytest.param("interrupt", -signal.SIGINT, marks=posix_only), ("close", 141)],
)
def test_no_traceback_when_stopped(stop, status):
    with subprocess.Popen(
        [*COMMAND, "generate", "--watch", "0.01"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c if stop == "interrupt" else None,
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT) if stop == "interrupt" else process.stdout.close()
        assert (process.wait(60), process.stderr.read().strip()) == (status, b"")


@pytest.mark.parametrize(("option", "start"), [("", (4, 4)), ("--start 0 8", (0, 8))])
def test_generate_no_guess(cli, option, start):
    _, out, err = cli(f"generate --no-guess --seed 1 {option}")
    assert out.startswith(ms.render_text(ms.generate(seed=1, start=start, no_guess=True)))
    assert err == "Start at row {}, column {}.\n".format(*start)


@pytest.mark.parametrize(("words", "grades"), [("HARD", 3), ("easy medium", (1, 2))])
def test_generate_a_difficulty(cli, words, grades):
    _, out, err = cli(f"generate --difficulty {words} --seed 1")
    assert out.startswith(ms.render_text(ms.generate(seed=1, start=(4, 4), difficulty=grades)))
    assert err == "Start at row 4, column 4.\n"


@pytest.mark.parametrize("seed", range(4))
def test_play_hints_at_the_cell_that_it_explains(cli, seed):
    game = ms.Game(seed=seed, difficulty="hard")
    game.reveal(4, 4)
    steps = ms.explain(game.view, 10)
    command = f"play --level beginner --seed {seed} --difficulty hard"
    out = cli(command, "hint", "4 4", "hint", width=999)[1]
    _, hinted = re.findall(r"Hint: row (\d), column (\d) is safe", out)
    assert tuple(map(int, hinted)) in steps[-1].safe
    assert f"\n  {steps[0]}\n" in out
    assert f"\n  {steps[-1]}\nEnter Row" in out


def test_the_first_hint_tells_the_risk_of_an_unprotected_click(cli):
    assert "12.3% chance of a mine" in cli("play --level beginner --first-click any", "hint")[1]


def test_help_at_the_first_prompt(cli):
    out = cli("play --seed 8", "help", "1")[1]
    assert ("take back" in out, "Incorrect" in out, out[-9:]) == (True, False, "--seed 8\n")


@posix_only
def test_the_up_arrow_recalls_a_command():
    pytest.importorskip("readline")
    with terminal("play --level beginner") as ours:
        read_until(ours, b"Number: ")
        os.write(ours, b"f 0 0\n")
        assert b"Mines left: 9" in read_until(ours, b"Number: ")
        os.write(ours, b"\x1b[A\n")
        assert b"Mines left: 10" in read_until(ours, b"Number: ")


@pytest.mark.parametrize("name", ["plain", "-x.json", "My Game & more (1).json"])
def test_the_resume_command_runs_as_printed(cli, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    out = cli("play --level beginner", "f 0 0", f"save {name}")[1]
    done = shell(re.search("Go on later with: (.*)", out)[1], tmp_path)
    assert "Mines left: 9" in done.stdout, done.stderr


def test_simulate(cli):
    result = ms.simulate(games=300, seed=2, first_click="opening")
    command = "simulate --games 300 --seed 2 --first-click opening"
    status, out, err = cli(f"{command} --json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "games": 300,
        "wins": result.wins,
        "win_rate": result.win_rate,
        "interval": list(result.interval),
        "seed": 2,
    }
    assert cli(command)[1].startswith(f"Won {result.wins} of 300 games: {result.win_rate:.2%}")


@posix_only
def test_simulate_shows_a_bar_on_a_terminal_and_the_result_so_far_on_ctrl_c():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    with subprocess.Popen(
        [*COMMAND, "simulate", "--games", "10000000000", "--seed", "1", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        preexec_fn=heed_ctrl_c,
    ) as process:
        read_until(ours, b"won")
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    os.close(ours)
    os.close(theirs)
    assert process.returncode == -signal.SIGINT
    assert result["wins"] == ms.simulate(games=result["games"], seed=1).wins


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        [*COMMAND, "simulate", "--games", "100"],
        [sys.executable, ROOT / "examples/label_positions.py", "--positions", "10"],
    ],
    ids=["simulate", "example"],
)
@pytest.mark.parametrize("setting", [{}, {"TQDM_DISABLE": "1"}])
def test_tqdm_disable_hides_the_bar(command, setting):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    subprocess.run(command, stderr=theirs, env=env | setting, check=True, timeout=99)
    os.write(theirs, b"END")
    shown = read_until(ours, b"END")
    os.close(ours)
    os.close(theirs)
    assert (shown == b"END") == bool(setting)


@posix_only
def test_ctrl_c_in_play_prints_the_replay_command_and_dies_of_the_signal():
    with subprocess.Popen(
        [*COMMAND, "play", "--level", "expert", "--seed", "3"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    ) as process:
        read_until(process.stdout.fileno(), b"Number: ")
        os.write(process.stdin.fileno(), b"2 7\n")
        read_until(process.stdout.fileno(), b"Number: ")
        process.send_signal(signal.SIGINT)
        process.stdin.close()  # a signal that comes just before the read is seen only after it
        assert process.wait(60) == -signal.SIGINT
        assert process.stdout.read().endswith(b"play --level expert --seed 3 --start 2 7\n")


@pytest.mark.parametrize(
    ("seed", "printed"), [(2**53 - 1, 2**53 - 1), (2**53 + 1, "9007199254740993")]
)
def test_json_holds_no_seed_that_javascript_would_round(cli, seed, printed):
    out = cli(f"simulate --games 1 --json --seed {seed}")[1]
    assert json.loads(out, parse_int=float)["seed"] == printed


def test_a_drawn_seed_is_a_number_that_javascript_holds(cli):
    for _ in range(5):
        assert json.loads(cli("simulate --games 1 --json")[1])["seed"] < 2**53


@pytest.mark.parametrize("name", ["notes.txt", "notes", "a.mbf", "a.npy"])
def test_generate_replaces_a_file_only_by_force(cli, tmp_path, name):
    path = tmp_path / name
    command = ["generate", "--seed", 1, "--output", path]
    path.write_text("milk")
    status, _, err = cli(command)
    assert (status, "--force" in err, path.read_text()) == (2, True, "milk")
    assert cli([*command, "--force"])[0] == 0
    assert np.array_equal(ms.load_board(path), ms.generate(seed=1))
    path.write_text("")
    assert cli(command)[0] == 0
    assert np.array_equal(ms.load_board(path), ms.generate(seed=1))


@pytest.mark.parametrize("ending", ["png", "JSON", "csv", "board", "mine", "npz", "txt.gz"])
def test_generate_refuses_an_ending_that_it_cannot_write(cli, tmp_path, ending):
    status, _, err = cli(["generate", "--force", "--output", tmp_path / f"x.{ending}"])
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert all(works in err for works in (".txt", ".mbf", ".npy"))


def test_the_labelling_example_replaces_files_only_by_force(tmp_path):
    (tmp_path / "risks.npy").write_text("mine")
    command = ROOT / "examples/label_positions.py", "--positions", 5, "--output", tmp_path
    assert "--force" in run_python(*command).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert run_python(*command, "--force").returncode == 0
    assert np.load(tmp_path / "risks.npy").shape == (5, 16, 30)


def test_generate_writes_files_that_play_reads(cli, tmp_path):
    for name in ("a b.txt", "a.mbf"):
        assert cli(["generate", "--seed", 1, "--output", tmp_path / name]) == (0, "", "")
        board = ms.load_board(tmp_path / name)
        assert np.array_equal(board, ms.generate(seed=1))
        moves = moves_to(board, lambda board: board != ms.MINE)
        assert "You WON" in cli(["play", "--board", tmp_path / name], *moves)[1]
    cli(["generate", "--seed", 1, "--count", 5, "--output", tmp_path / "a.npy"])
    assert np.array_equal(np.load(tmp_path / "a.npy"), ms.generate(seed=1, count=5))


def test_play_refuses_a_file_name_with_an_escape_code(cli, tmp_path):
    out = cli("play --level beginner", f"save {tmp_path}/a\x1b[2Jb")[1]
    assert ("control character" in out, "\x1b[2J" in out) == (True, False)
    assert not list(tmp_path.iterdir())


def test_play_saves_and_resumes(cli, tmp_path):
    path = tmp_path / "My Game.json"
    typed = ["4 4", "f 0 0", f"save {tmp_path}/missing/game", f"SAVE {path}"]
    out = cli("play --level beginner --seed 8", *typed)[1]
    assert "Not saved" in out
    assert ms.Game.load(path).moves == [("reveal", 4, 4), ("flag", 0, 0)]
    out = cli(["play", "--resume", path], "undo")[1]
    assert re.findall(r"Mines left: (\d+)", out) == ["9", "10"]


@pytest.mark.parametrize(
    ("mines", "chance"), [(1, "less than a 0.1%"), (2499, "more than a 99.9%")]
)
def test_a_slight_chance_is_not_shown_as_certain(cli, mines, chance):
    out = cli(f"solve - --mines {mines}", *["?" * 50] * 50)[1]
    assert out.endswith(f"has {chance} chance of a mine.\n")


def test_solve(cli, tmp_path):
    out = cli("solve - --mines 2", "1??", "???")[1]
    assert out.splitlines()[:3] == [
        "        0    1    2",
        "   0    1  33%  50%",
        "   1  33%  33%  50%",
    ]
    assert "Best move: row" in out
    (tmp_path / "a.mine").write_text("3x1x1\n1HF\n")
    assert json.loads(cli(["solve", tmp_path / "a.mine", "--json"])[1]) == {
        "mines": 1,
        "probabilities": [[0, 1, 0]],
        "hint": {"row": 0, "col": 2, "risk": 0},
    }
    assert cli("solve - --mines 1", "?1??", width=200)[1].endswith(
        "column 3 is safe.\n  The 1 at (0, 1) needs 1 mine among (0, 0) and (0, 2). "
        "The whole board has only 1 mine left. So (0, 3) is safe.\n"
    )
    assert "Nothing is left" in cli("solve - --mines 1", "1?")[1]
    status, _, err = cli("solve - --mines 0", "1?")
    assert (status, "no board fits" in err) == (2, True)


def test_solve_without_a_total(cli):
    status, out, _ = cli("solve -", "1???", "????")
    assert (status, "taken as unknown" in out) == (0, True)
    assert out.endswith("Best move: row 0, column 1 has a 33.3% chance of a mine.\n")
    assert json.loads(cli("solve - --json", "1??")[1]) == {
        "mines": None,
        "probabilities": [[0, 1, 0.5]],
        "hint": {"row": 0, "col": 2, "risk": 0.5},
    }
    assert "row 0, column 3 is safe" in cli("solve -", "1?1?")[1]
    assert "Nothing is left" in cli("solve -", "1?")[1]
    assert "taken as unknown" not in cli("solve - --mines 1", "1??")[1]


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_output_to_a_descriptor_appends(tmp_path, name):
    (tmp_path / "log").write_text("before\n")
    shell(f"minesweeper generate --rows 1 --cols 2 --mines 0 --output {name} >> log", tmp_path)
    assert (tmp_path / "log").read_text() == "before\n1 2\n..\n"


@posix_only
@pytest.mark.parametrize(
    ("line", "closed", "null"),
    [
        ("generate", ">&-", ">/dev/null"),
        ("play </dev/null", ">&-", ">/dev/null"),
        ("play", "<&-", "</dev/null"),
        ("solve -", "<&-", "</dev/null"),
    ],
)
def test_a_closed_stream_is_like_the_null_device(tmp_path, line, closed, null):
    done = shell(f"minesweeper {line} {closed}", tmp_path)
    expected = shell(f"minesweeper {line} {null}", tmp_path)
    assert (done.returncode, done.stdout) == (expected.returncode, expected.stdout)
    assert done.stderr.replace(os.devnull, "<stdin>") == expected.stderr
    assert "Traceback" not in done.stderr


@posix_only
def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path):
    done = shell("minesweeper generate --no-guess --output b <&- >&- 2>&-", tmp_path)
    assert done.returncode == 0
    assert ms.load_board(tmp_path / "b").shape == (9, 9)
