"""A daily challenge: pip install flask, then python examples/daily_server.py

POST /games           {"name": "Ada"}                         starts a game on today's board
POST /games/ID/moves  {"kind": "reveal", "row": 0, "col": 3}  or "flag", or "chord"
GET  /games/ID                                                what the player sees
GET  /leaderboard                                             today's fastest wins
"""

import argparse
import contextlib
import datetime
import hmac
import io
import secrets
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from flask import Blueprint, Flask, abort, current_app, request
from werkzeug.exceptions import HTTPException

import minesweeper as ms

LEVEL, START = ms.INTERMEDIATE, (8, 8)
MAX_NAME, MAX_MOVES, MAX_REQUEST_BYTES = 30, 5000, 512

TABLES = """
CREATE TABLE IF NOT EXISTS secret (id INTEGER PRIMARY KEY, key BLOB);
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, day TEXT, name TEXT, began REAL, save BLOB);
CREATE TABLE IF NOT EXISTS wins (day TEXT, name TEXT, seconds REAL, bbbv INTEGER);
CREATE INDEX IF NOT EXISTS fastest_wins ON wins (day, seconds);
"""

routes = Blueprint("daily", __name__)


def create_app(database: Path) -> Flask:
    database.touch(mode=0o600)  # it holds the secret and the mines
    app = Flask(__name__, static_folder=None)
    app.config.update(DATABASE=database, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.register_blueprint(routes)
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        db.executescript(TABLES)
        db.execute("INSERT OR IGNORE INTO secret VALUES (1, ?)", [secrets.token_bytes(32)])
    return app


@contextlib.contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """Lock before reading, so that of two moves at once the second sees the first."""
    db = sqlite3.connect(current_app.config["DATABASE"], timeout=30)
    with contextlib.closing(db), db:
        db.row_factory = sqlite3.Row
        db.execute("BEGIN IMMEDIATE")
        yield db


def today() -> str:
    return datetime.datetime.now(datetime.UTC).date().isoformat()


def deal(db: sqlite3.Connection, day: str) -> ms.Game:
    """Without the secret, the date tells nothing about the seed."""
    (secret,) = db.execute("SELECT key FROM secret").fetchone()
    digest = hmac.digest(secret, day.encode(), "sha256")
    return ms.Game(*LEVEL, seed=int.from_bytes(digest[:8]), no_guess=True, start=START)


def save_of(game: ms.Game) -> bytes:
    file = io.BytesIO()
    game.save(file)
    return file.getvalue()


def load(db: sqlite3.Connection, game_id: str) -> tuple[ms.Game, sqlite3.Row]:
    record = db.execute("SELECT * FROM games WHERE id = ?", [game_id]).fetchone()
    if record is None:
        abort(404, "there is no such game")
    return ms.Game.load(io.BytesIO(record["save"])), record


def field(name: str, expected: type[int] | type[str]) -> int | str:
    body = request.get_json(silent=True)
    if not isinstance(body, dict):
        abort(400, "send a JSON object, as application/json")
    if type(body.get(name)) is not expected:  # isinstance would take a bool for an int
        abort(400, f"{name} must be {'an integer' if expected is int else 'a string'}")
    return body[name]


def progress(game: ms.Game) -> dict:
    return {"status": game.status.name.lower(), "mines_left": game.mines_left}


@routes.app_errorhandler(HTTPException)
def explain_error(error: HTTPException) -> tuple[dict, int, dict]:
    headers = dict(error.get_headers()) | {"Content-Type": "application/json"}
    return {"error": error.description}, error.code, headers


@routes.post("/games")
def start_game() -> tuple[dict, int]:
    name = field("name", str).strip()
    if not 1 <= len(name) <= MAX_NAME or not name.isprintable():
        abort(400, f"name must have from 1 to {MAX_NAME} printable characters")
    game_id, day = secrets.token_urlsafe(), today()
    with transaction() as db:
        game = deal(db, day)
        record = (game_id, day, name, time.time(), save_of(game))
        db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", record)
    return {"id": game_id, "view": game.view.tolist(), **progress(game)}, 201


@routes.get("/games/<game_id>")
def show_game(game_id: str) -> dict:
    with transaction() as db:
        game, _ = load(db, game_id)
    return {"view": game.view.tolist(), **progress(game)}


@routes.post("/games/<game_id>/moves")
def make_move(game_id: str) -> dict:
    move = (field("kind", str), field("row", int), field("col", int))
    with transaction() as db:
        game, record = load(db, game_id)
        if len(game.moves) >= MAX_MOVES:
            abort(409, f"a game may have at most {MAX_MOVES} moves")
        try:
            effect, waves = game.apply(move)
        except (ValueError, IndexError) as error:
            abort(400, str(error))
        db.execute("UPDATE games SET save = ? WHERE id = ?", [save_of(game), game_id])
        if effect == ms.Effect.OPENED and game.status == ms.Status.WON:
            seconds = max(time.time() - record["began"], 0.001)  # a clock can be set back
            win = (record["day"], record["name"], seconds, ms.metrics(game.board).bbbv)
            db.execute("INSERT INTO wins VALUES (?, ?, ?, ?)", win)
    return {"effect": effect, "waves": waves, **progress(game)}


@routes.get("/leaderboard")
def leaderboard() -> list[dict]:
    query = """SELECT name, seconds, bbbv / seconds AS bbbv_per_second
               FROM wins WHERE day = ? ORDER BY seconds LIMIT 100"""
    with transaction() as db:
        return [dict(win) for win in db.execute(query, [today()])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--database", type=Path, default="daily.sqlite")
    parser.add_argument("--port", type=int, default=5000)
    args = parser.parse_args()
    create_app(args.database).run(host="127.0.0.1", port=args.port, debug=False)
