import io
import json
import os
import pickle

import numpy as np
import pytest
from helpers import ROOT, cells, game_on, posix_only, run_python, snapshot

import minesweeper as ms

FIXTURES = ROOT / "tests" / "fixtures"


def seeded():
    game = ms.Game(5, 6, 5, seed=2**64 - 1, index=3, first_click="opening", rule="local")
    game.flag(4, 5)
    game.reveal(0, 0)
    game.chord(0, 0)
    game.reveal(4, 0)
    return game


def on_a_board():
    game = game_on("*.../..../..*.", view=cells("F1??/????/????"), seed=8)
    game.chord(0, 1)
    game.reveal(2, 2)
    return game


def unopened():
    game = ms.Game(seed=1, no_guess=True)
    game.flag(1, 1)
    return game


def without_history():
    game = seeded().copy(history=False)
    game.flag(4, 5)
    return game


def variant():
    hexagons = ms.Geometry(4, 6, neighbors="hex", wrap=(True, False), holes=np.eye(4, 6, 2, bool))
    game = ms.Game(mines=5, seed=4, geometry=hexagons, lives=3, rule="single")
    game.reveal(0, 0)
    board = game.board == ms.MINE
    board[0, 5], board[2, 3] = False, True
    game.redeal(board)
    game.reveal(*np.argwhere(board)[-1])
    return game


GAMES = [seeded, on_a_board, unopened, without_history]


def assert_same_past_and_future(game, expected):
    while True:
        assert snapshot(game) == snapshot(expected)
        if not (game.undo() | expected.undo()):
            break
    for either in (game, expected):
        either.reveal(2, 3)
    assert snapshot(game) == snapshot(expected)
    game.reset()
    expected.reset()
    assert snapshot(game) == snapshot(expected)


@pytest.mark.parametrize("make", [*GAMES, variant])
def test_round_trip(tmp_path, make):
    path, text = tmp_path / "game.json", io.StringIO()
    make().save(path)
    make().save(text)
    assert_same_past_and_future(ms.Game.load(path), make())
    resaved = text.getvalue().replace("\n", "\r\n").encode("utf-16")
    assert_same_past_and_future(ms.Game.load(io.BytesIO(resaved)), make())
    assert json.loads(text.getvalue()) == make().__reduce__()[2][0]


@pytest.mark.parametrize("make", GAMES)
def test_version_1_opens_for_good(make):
    assert_same_past_and_future(ms.Game.load(FIXTURES / f"v1-{make.__name__}.json"), make())
    pickled = (FIXTURES / f"v1-{make.__name__}.pickle").read_bytes()
    assert_same_past_and_future(pickle.loads(pickled), make())


def test_version_2_opens_for_good():
    pickled = pickle.loads((FIXTURES / "v2-variant.pickle").read_bytes())
    for game in ms.Game.load(FIXTURES / "v2-variant.json"), pickled:
        assert (game.geometry, game.lives_left) == (variant().geometry, 2)
        assert_same_past_and_future(game, variant())


def test_version_1_batches_open_for_good():
    batch = pickle.loads((FIXTURES / "v1-batch.pickle").read_bytes())
    expected = ms.Batch(3, 4, 5, 3, seed=6, rule="local")
    expected.step([0, 7, 19])
    expected.reset([0, 1, 0])
    assert np.array_equal(batch.step([3, 3, 3]), expected.step([3, 3, 3]))
    for name in ("views", "boards", "indices"):
        assert np.array_equal(getattr(batch, name), getattr(expected, name))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 4}, "version 4, and this release reads up to 3"),
        ({"version": "1"}, "version must be"),
        ({"format": "other"}, 'expected "format"'),
        ({"moves": ...}, "lacks these keys: moves"),
        ({"rows": 10**9}, "more than max_cells"),
        ({"rows": 4}, "view must have as many rows"),
        ({"lives": 0}, "lives must be from 1"),
        ({"geometry": 3}, "geometry must be"),
        ({"geometry": {"neighbors": "x"}}, "neighbors must be"),
        ({"rows": 9.5}, "rows must be an integer"),
        ({"cols": "6"}, "cols must be an integer"),
        ({"rows": 5.0}, "rows must be an integer"),
        ({"mines": 4}, "as many mines as the game"),
        ({"seed": None}, "seed must be an integer"),
        ({"seed": "1e5"}, "seed must be the digits"),
        ({"index": str(2**64)}, "index must be from 0"),
        ({"geometry": {"neighbors": ["AAAA"]}}, "neighbors must be a table for 5x6"),
        ({"rule": "other"}, "rule must be one of"),
        ({"board": None}, "move 2 is no move"),
        ({"board": ["000000"] * 4 + ["00000*"]}, "board has 0"),
        ({"board": ["00000é"] * 5}, "must be made of"),
        ({"view": ["??????"] * 5}, "board must be null"),
        ({"start_view": ["8?????"] * 5}, "view shows 8"),
        ({"start_view": ["?", "??"]}, "equally long"),
        ({"moves": [["reveal", 9, 9]]}, "row must be from 0 to 4"),
        ({"moves": [["undo", 0, 0]]}, "move 1 is no move"),
        ({"moves": [["reveal", 0, 0]]}, "do not lead to its view"),
        ({"moves": 3}, "moves must be a list"),
    ],
)
def test_damage_is_named(changes, message):
    state = json.loads((FIXTURES / "v1-seeded.json").read_text()) | changes
    text = json.dumps({key: value for key, value in state.items() if value is not ...})
    with pytest.raises(ValueError, match=f"^<file>: .*{message}"):
        ms.Game.load(io.StringIO(text))


def test_a_cut_or_foreign_file_is_refused():
    whole = (FIXTURES / "v1-seeded.json").read_bytes().rstrip()
    for data in (*(whole[:end] for end in range(len(whole))), b"[" * 10**5, b"\0\1", b"[]"):
        with pytest.raises(ValueError, match=r"^<file>"):
            ms.Game.load(io.BytesIO(data))


@posix_only
@pytest.mark.parametrize("ending", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "crash"])
def test_a_failed_save_leaves_the_old_file_whole(tmp_path, ending):
    path = tmp_path / "game.json"
    seeded().save(path)
    script = f"""
import resource, signal, minesweeper as ms
signal.signal(signal.SIGXFSZ, signal.{ending})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
ms.Game(99, 99, 9).save({str(path)!r})
"""
    done = run_python("-B", "-c", script)
    assert done.returncode != 0
    assert snapshot(ms.Game.load(path)) == snapshot(seeded())
    if ending == "SIG_IGN":
        assert f"OSError: [Errno 27] File too large: '{path}'" in done.stderr
        assert os.listdir(tmp_path) == ["game.json"]


@posix_only
def test_saving_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    seeded().save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert ms.Game.load(path).rows == 5


class FromOne(ms.Game):
    """Counts cells from 1, and counts its clicks."""

    def __init__(self, *size, **options):
        super().__init__(*size, **options)
        self.clicks = 0

    def reveal(self, row, col):
        self.clicks += 1
        return super().reveal(row - 1, col - 1)

    @property
    def moves(self):
        return [(kind, row + 1, col + 1) for kind, row, col in super().moves]


def test_moves_replay_through_the_base_class(tmp_path):
    game = FromOne(seed=1)
    game.reveal(9, 9)
    game.save(tmp_path / "game.json")
    assert snapshot(FromOne.load(tmp_path / "game.json")) == snapshot(game)
    twin = pickle.loads(pickle.dumps(game))
    assert (snapshot(twin), twin.clicks) == (snapshot(game), 1)


def test_an_unbuffered_file_gets_every_byte_or_raises():
    class Cramped(io.RawIOBase):
        def __init__(self, room):
            self.room, self.held = room, b""

        def write(self, data):
            taken = bytes(data[: min(100, self.room - len(self.held))])
            self.held += taken
            return len(taken)

    seeded().save(roomy := Cramped(5000))
    assert snapshot(ms.Game.load(io.BytesIO(roomy.held))) == snapshot(seeded())
    with pytest.raises(OSError, match="no more bytes"):
        ms.Game(99, 99, 9).save(Cramped(500))


@pytest.mark.parametrize("ending", ["/", "/."])
def test_a_folders_name_makes_no_file(tmp_path, ending):
    with pytest.raises(OSError, match="saves"):
        seeded().save(f"{tmp_path}/saves{ending}")
    assert not os.listdir(tmp_path)


@posix_only
@pytest.mark.skipif(not os.path.isdir("/proc/self/cwd"), reason="needs /proc")
def test_a_file_reached_through_proc_is_replaced_and_a_descriptor_is_added_to(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        seeded().save("/proc/self/cwd/game.json")
    once = (tmp_path / "game.json").read_text()
    assert json.loads(once)["rows"] == 5
    with open("game.json", "a") as file:
        seeded().save(f"/proc/self/fd/{file.fileno()}")
    assert (tmp_path / "game.json").read_text() == 2 * once
