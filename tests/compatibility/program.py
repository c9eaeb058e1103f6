"""A program that follows the manual. program.py.txt is what it printed on release 0.2.

It leaves out what the manual never promised, such as reprs and the bytes of a save, and what may
improve: which guess `hint` makes, `sample_boards` and `simulate`'s wins.
"""

import copy
import io
import pickle
import zlib

import numpy as np

import minesweeper as ms
from minesweeper.cli import main


def show(name, *values):
    def plain(value):
        if isinstance(value, np.ndarray):
            return f"{value.dtype}{value.shape}:{zlib.crc32(np.ascontiguousarray(value)):08x}"
        return repr(value)

    print(name, *map(plain, values))


def refusal(call):
    try:
        call()
    except Exception as error:
        return type(error).__name__
    return "accepted"


def boards():
    for size in ms.BEGINNER, ms.EXPERT, (1, 70, 9), (66, 3, 150), (130, 257, 4000):
        for first_click in "any", "safe", "opening":
            options = {"seed": 3, "index": 2**64 - 2, "start": (0, 2), "first_click": first_click}
            many = ms.generate(*size, count=21, threads=2, **options)
            mask = ms.place_mines(*size, **options)
            show("boards", many, mask, ms.count_neighbors(mask), ms.metrics(many[5]).bbbv)
    for size in ms.BEGINNER, ms.INTERMEDIATE, ms.EXPERT, (5, 70, 50), (40, 40, 250):
        many = ms.generate(*size, seed=4, start=(2, 2), no_guess=True, count=12)
        show("no guess", many, [ms.is_solvable(board, (4, 4)) for board in many])
    show("pictures", ms.render_text(many[0, :2]), ms.render_image(many[0], cell_size=8).shape)


class Scored(ms.Game):
    def __init__(self, *size, **options):
        super().__init__(*size, **options)
        self.score = 3


def games():
    for rule in "cascade", "local":
        game = Scored(12, 17, 25, seed=5, rule=rule, first_click="opening")
        for step in range(90):
            move = (game.reveal, game.flag, game.reveal, game.chord)[step % 4]
            result = move(*divmod(step * 89 % 204, 17))
            if step % 10 == 0:
                show("move", result, sorted(game.changed.tolist())[:3], game.view, game.mines_left)
            if game.status == ms.Status.LOST:
                game.undo()
        game.save(saved := io.StringIO())
        loaded = ms.Game.load(io.StringIO(saved.getvalue()))
        show("saved", loaded.view, loaded.safe_left, len(loaded.moves))
        for twin in pickle.loads(pickle.dumps(game)), copy.deepcopy(game):
            show("twin", twin.view, twin.board, twin.score, twin.undo())
        if rule == "cascade":
            show("risks", ms.probabilities(game.view, game.mines).round(6))
        game.reset()
        show("next", game.index, game.view)


def batches():
    batch = ms.Batch(70, 6, 7, 5, seed=6, index=9, threads=2)
    for step in range(40):
        opened, status = batch.step((np.arange(70) * 5 + step * 11) % 42)
        batch.reset(status != 0)
    twin = pickle.loads(pickle.dumps(batch))
    show("batch", opened, status, twin.views, twin.boards, twin.indices, twin.mines)


def files():
    ms.save_board(text := io.StringIO(), ms.generate(3, 4, 2, seed=1))
    show("file", text.getvalue(), ms.load_board(io.StringIO(text.getvalue())))
    show("position", *ms.load_position(io.StringIO("2x2x1\n1H\nH?\n")))
    main(["generate", "--rows", "3", "--cols", "5", "--mines", "4", "--seed", "0", "--count", "2"])


def errors():
    calls = [
        lambda: ms.generate(3, 3, 10),
        lambda: ms.generate(no_guess=True),
        lambda: ms.Game(3, 3),
        lambda: ms.Game().reveal(9, 0),
        lambda: ms.Batch(2).step([0.5, 1]),
        lambda: ms.probabilities([[1, 0]], 1),
        lambda: ms.load_board(io.StringIO("*2")),
    ]
    show("errors", *map(refusal, calls), ms.hint([[1, 10]], 1), *ms.hint([[0, 10]], 0))
    result = ms.simulate(3, 3, 0, games=5, seed=1)
    show("result", result.games, result.wins, result.win_rate, result.interval, result.seed)


for part in boards, games, batches, files, errors:
    part()
