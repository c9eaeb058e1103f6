"""Random sequences of calls on a Game and on the plain reference, which must stay alike."""

import contextlib
import copy
import pickle

import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import minesweeper as ms

keys = st.sampled_from([0, 1, 2**64 - 1]) | st.integers(0, 2**64 - 1)
picks = st.integers(0, 10_000)


class GameBesideReference(RuleBasedStateMachine):
    @initialize(
        rows=st.integers(1, 9),
        cols=st.integers(1, 12) | st.sampled_from([31, 63, 64, 65, 70]),
        density=st.sampled_from([0, 0.05, 0.1, 0.2, 0.3, 1]),
        seed=keys,
        index=keys,
        first_click=st.sampled_from(["any", "safe", "opening", "fixed"]),
        reveal_rule=st.sampled_from(["cascade", "local", "single"]),
        kind=st.none() | st.sampled_from(KINDS_OF_GEOMETRY),
        lives=st.sampled_from([1, 1, 2, 4]),
    )
    def start(self, rows, cols, density, seed, index, first_click, reveal_rule, kind, lives):
        geometry, links = None, reference.classic(rows, cols)
        if kind and reveal_rule != "local":
            rows += rows % 2
            geometry, links = geometries(rows, cols, *kind)
        kept = 1 + max(map(len, links.values())) if first_click == "opening" else 1
        size = (rows, cols, int((len(links) - kept) * density))
        options = {"rule": reveal_rule, "seed": seed, "geometry": geometry, "lives": lives}
        if first_click == "fixed":
            board = reference.board(*size, index, links=links)
            self.game = ms.Game.from_board(board, **options)
            self.model = reference.Game(*size, seed, 0, "any", reveal_rule, board, links, lives)
        else:
            self.game = ms.Game(*size, index=index, first_click=first_click, **options)
            self.model = reference.Game(
                *size, seed, index, first_click, reveal_rule, None, links, lives
            )

    def pick(self, number, wanted=lambda code: True):
        """A cell whose code on the board is wanted, if there is one."""
        board, cells = self.model.board, list(self.model.view)
        fitting = [(row, col) for row, col in cells if board and wanted(board[row][col])] or cells
        return fitting[number % len(fitting)]

    def check_changed(self, before):
        changed = sorted(map(tuple, self.game.changed.tolist()))
        assert changed == [cell for cell in before if before[cell] != self.model.view[cell]]

    def play(self, kind, cell, on=None):
        before, safe_left = dict(self.model.view), self.model.safe_left
        if on is None or on != (before[cell] == ms.FLAG):
            self.model.play(kind, cell)
        if kind == "flag":
            assert self.game.flag(*cell, on) is (self.model.view[cell] == ms.FLAG)
        else:
            assert getattr(self.game, kind)(*cell) == safe_left - self.model.safe_left
        self.check_changed(before)

    @rule(kind=st.sampled_from(["reveal", "chord"]), number=picks)
    def open_anywhere(self, kind, number):
        self.play(kind, self.pick(number))

    @rule(number=picks)
    def reveal_safely(self, number):
        self.play("reveal", self.pick(number, lambda code: code != ms.MINE))

    @rule(number=picks, on=st.none() | st.booleans())
    def flag(self, number, on):
        self.play("flag", self.pick(number), on)

    @rule(number=picks, rightly=st.booleans())
    def flag_around_then_chord(self, number, rightly):
        cell = self.pick(number, lambda code: code < ms.MINE)
        self.play("reveal", cell)
        closed = [other for other in self.model.around(cell) if self.model.view[other] > ms.MINE]
        if rightly and self.model.board:
            closed.sort(key=lambda other: -self.model.board[other[0]][other[1]])
        for other in closed[: self.model.view[cell]]:
            self.play("flag", other, True)
        self.play("chord", cell)

    @rule(seed=picks)
    def redeal(self, seed):
        game = self.game
        if game.board is None or game.status or game.rule == "local":
            with pytest.raises(ValueError, match="redeal needs"):
                game.redeal(ms.generate(game.rows, game.cols, game.mines, geometry=game.geometry))
            return
        with contextlib.suppress(ms.TooHardError):
            board = ms.sample_boards(game.view, game.mines, seed=seed, geometry=game.geometry)
            game.redeal(board)
            self.model.redeal(board.tolist())

    @rule()
    def undo(self):
        before = dict(self.model.view)
        assert self.game.undo() is self.model.undo()
        self.check_changed(before)

    @rule(seed=st.none() | keys, index=st.none() | keys)
    def reset(self, seed, index):
        before = dict(self.model.view)
        self.game.reset(seed=seed, index=index)
        self.model.reset(seed, index)
        self.check_changed(before)

    @rule(how=st.sampled_from(["copy", "deepcopy", "pickle", "no history"]))
    def go_on_with_a_copy(self, how):
        original = self.game
        if how == "pickle":
            self.game = pickle.loads(pickle.dumps(original))
        elif how == "no history":
            self.game = original.copy(history=False)
            self.model.forget()
        else:
            self.game = getattr(copy, how)(original)
        original.reset()

    @invariant()
    def they_agree(self):
        game, model = self.game, self.model
        assert game.view.ravel().tolist() == list(model.view.values())
        assert (None if game.board is None else game.board.tolist()) == model.board
        assert (game.mines_left, game.lives_left) == (model.mines_left, model.lives_left)
        for name in ("status", "safe_left", "moves", "seed", "index", "first_click", "rule"):
            assert getattr(game, name) == getattr(model, name)


TestGameBesideReference = GameBesideReference.TestCase
TestGameBesideReference.settings = settings(max_examples=200, stateful_step_count=30)
