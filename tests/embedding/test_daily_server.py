"""The daily challenge of the examples."""

import importlib
import json
import runpy
import stat
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ROOT, posix_only

import minesweeper as ms

flask = pytest.importorskip("flask")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    module = importlib.import_module("daily_server")
    monkeypatch.setattr(module, "today", lambda: "2030-01-01")
    return module


@pytest.fixture
def make_app(server, monkeypatch, tmp_path):
    """Return a function that starts the server, with a fixed secret so that tests repeat."""
    fixed = SimpleNamespace(token_bytes=bytes, token_urlsafe=server.secrets.token_urlsafe)
    monkeypatch.setattr(server, "secrets", fixed)
    return lambda: server.create_app(tmp_path / "daily.sqlite")


@pytest.fixture
def app(make_app):
    return make_app()


class Player:
    """A client that knows only what the server has sent."""

    def __init__(self, app, name="Ada"):
        self.app = app
        response = app.test_client().post("/games", json={"name": name})
        assert response.status_code == 201
        self.answers = [response.json]
        self.url = f"/games/{response.json['id']}"
        self.view = np.array(response.json["view"])

    def move(self, kind, row, col):
        move = {"kind": kind, "row": row, "col": col}
        response = self.app.test_client().post(f"{self.url}/moves", json=move)
        assert response.status_code == 200, response.json
        for wave in response.json["waves"]:
            for row, col, code in wave:
                self.view[row, col] = code
        self.answers.append(response.json)
        return response.json

    def stored_view(self):
        self.answers.append(self.app.test_client().get(self.url).json)
        return np.array(self.answers[-1]["view"])

    def hidden(self):
        return np.argwhere(self.view == ms.HIDDEN).tolist()

    def win_by_logic(self):
        while self.answers[-1]["status"] == "playing":
            safe = (ms.probabilities(self.view, 40) == 0) & (self.view == ms.HIDDEN)
            self.move("reveal", *np.argwhere(safe)[0].tolist())
        assert self.answers[-1]["status"] == "won"


def deal(server, app, day="2030-01-01"):
    with app.app_context(), server.transaction() as db:
        return server.deal(db, day)


def test_everyone_wins_one_board_without_a_guess_and_is_ranked(server, app, monkeypatch):
    clock = SimpleNamespace(time=lambda: 100.0)
    monkeypatch.setattr(server, "time", clock)
    name = "<b>Zoë'); DROP TABLE wins;--"
    slow, _unfinished = Player(app, name), Player(app)
    clock.time = lambda: 130.0
    quick = Player(app, "Bo")
    clock.time = lambda: 150.0
    slow.win_by_logic()
    quick.win_by_logic()
    assert np.array_equal(slow.view, quick.view)
    assert np.array_equal(slow.view, slow.stored_view())
    assert quick.move("reveal", 0, 0)["effect"] == "game_over"  # and is no second win

    bbbv = ms.metrics(np.where(slow.view == ms.HIDDEN, ms.MINE, slow.view)).bbbv
    response = app.test_client().get("/leaderboard")
    assert response.mimetype == "application/json"
    assert response.json == [
        {"name": "Bo", "seconds": 20, "bbbv_per_second": bbbv / 20},
        {"name": name, "seconds": 50, "bbbv_per_second": bbbv / 50},
    ]
    monkeypatch.setattr(server, "today", lambda: "2030-01-02")
    assert app.test_client().get("/leaderboard").json == []


def test_a_game_outlives_the_server(make_app):
    player = Player(make_app())
    player.move("flag", *player.hidden()[0])
    player.app = make_app()
    assert np.array_equal(player.stored_view(), player.view)


def test_the_seed_depends_on_the_day_and_on_a_secret_that_is_kept(server, tmp_path):
    ours, restarted, theirs = (server.create_app(tmp_path / name) for name in "aab")
    seed = deal(server, ours).seed
    assert seed == deal(server, restarted).seed
    assert seed != deal(server, theirs).seed
    assert seed != deal(server, ours, "2030-01-02").seed


@posix_only
def test_only_its_owner_reads_the_database(app):
    assert stat.S_IMODE(app.config["DATABASE"].stat().st_mode) == 0o600


def test_moves_at_once_are_all_kept(app):
    player = Player(app)
    cells = player.hidden()[:40]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda cell: player.move("flag", *cell), cells))
    assert sorted(answer["mines_left"] for answer in answers) == list(range(40))
    assert np.argwhere(player.stored_view() == ms.FLAG).tolist() == cells


def test_not_even_a_loss_gives_the_other_mines_away(server, app):
    player, game = Player(app), deal(server, app)
    hit, other = np.argwhere(game.board == ms.MINE)[:2].tolist()
    assert player.move("reveal", *hit)["status"] == "lost"
    assert player.move("reveal", *other)["waves"] == []
    game.reveal(*hit)
    assert np.array_equal(player.stored_view(), game.view)
    assert np.argwhere(player.view == ms.MINE).tolist() == [hit]
    assert set().union(*player.answers) == {"id", "view", "status", "mines_left", "effect", "waves"}
    assert str(game.seed) not in json.dumps(player.answers)


def move_with(**fields):
    return json.dumps({"kind": "flag", "row": 0, "col": 0} | fields)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        *((body, 400, "JSON object") for body in ["", "{", "[]", "null", b"\xff", "[" * 512]),
        ("{}", 400, "kind must be a string"),
        *((move_with(kind=kind), 400, "kind must be a string") for kind in [0, ["flag"]]),
        *((move_with(kind=kind), 400, "reveal") for kind in ["undo", "", "\ud800", "flag\0"]),
        *(
            (move_with(row=row), 400, "row must be an integer")
            for row in [True, "1", 1.0, None, [1], float("nan")]
        ),
        *((move_with(col=col), 400, "from 0 to 15") for col in [-1, 16, 2**32, 2**64, -(10**400)]),
        (move_with(row=10**600), 413, "exceeds"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_bad_move_is_refused_and_changes_nothing(app, body, status, cause):
    player = Player(app)
    url = f"{player.url}/moves"
    response = app.test_client().post(url, data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["error"]
    assert np.array_equal(player.stored_view(), player.view)


@pytest.mark.parametrize("name", [None, 7, True, "", " ", "x" * 31, "a\nb", "\x1b[2J", "\ud800"])
def test_a_bad_name_is_refused(app, name):
    response = app.test_client().post("/games", json={"name": name})
    assert response.status_code == 400
    assert response.json["error"].startswith("name must")


def test_an_unknown_game(app):
    client, move = app.test_client(), json.loads(move_with())
    for response in client.get("/games/%ff'"), client.post("/games/1/moves", json=move):
        assert (response.status_code, response.json) == (404, {"error": "there is no such game"})


def test_a_wrong_method_is_told_the_right_one(app):
    response = app.test_client().get("/games")
    assert (response.status_code, "POST" in response.allow, response.is_json) == (405, True, True)


def test_a_game_cannot_grow_for_ever(server, app, monkeypatch):
    monkeypatch.setattr(server, "MAX_MOVES", 1)
    player = Player(app)
    player.move("flag", *player.hidden()[0])
    response = app.test_client().post(f"{player.url}/moves", json=json.loads(move_with()))
    assert response.status_code == 409


def test_it_listens_on_loopback_without_a_debugger(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr("werkzeug.serving.run_simple", lambda *a, **k: calls.append((a[0], k)))
    monkeypatch.setenv("FLASK_DEBUG", "1")
    monkeypatch.setattr("sys.argv", ["daily_server.py", f"--database={tmp_path / 'daily'}"])
    runpy.run_path(str(ROOT / "examples/daily_server.py"), run_name="__main__")
    ((host, options),) = calls
    assert (host, options["use_debugger"]) == ("127.0.0.1", False)
