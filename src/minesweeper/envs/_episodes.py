"""What the environments share: their settings, and episodes on a batch."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

import minesweeper as ms
from minesweeper._core import (
    checked_positive,
    checked_switch,
    observe_episodes,
    plane_one,
    step_episodes,
)
from minesweeper.envs._seeds import Seeded, board_seed
from minesweeper.envs._starts import Start, read_start

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Info = dict[str, Any]
RENDERERS: dict[str, Any] = {"ansi": ms.render_text, "rgb_array": ms.render_image}
METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}
NEVER, NEXT_STEP, SAME_STEP = range(3)  # when an ended episode restarts, as the engine numbers it
UNLIMITED = 2**63 - 1
# The keywords that `Episodes.rules` starts with, in the engine's order.
RULES = ("reward_progress", "reward_win", "reward_mine", "reward_wasted", "max_wasted_clicks")


def checked_render_mode(mode: str | None) -> str | None:
    """Return a mode that `RENDERERS` has, or None."""
    if mode is not None and mode not in RENDERERS:
        raise ValueError(f"render_mode must be one of {list(RENDERERS)}, got {mode!r}")
    return mode


def _reward(value: float, name: str) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, got {value!r:.40}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {value}")
    return float(value)


class Episodes:
    """An episode in each slot of a batch. If `kept`, observations are live and read-only."""

    def __init__(
        self,
        size: int,
        level: tuple[int | None, int | None, int | None],
        restart: int = NEVER,
        kept: bool = False,
        max_steps: int = UNLIMITED,
        *,
        reward_progress: float = 1.0,
        reward_win: float = 1.0,
        reward_mine: float = -1.0,
        reward_wasted: float = -0.1,
        max_wasted_clicks: int | None = None,
        observation: str = "codes",
        dtype: DTypeLike = np.float32,
        action_mask: bool = False,
        **options: Any,
    ) -> None:
        if observation not in ("codes", "one_hot"):
            raise ValueError(f"observation must be 'codes' or 'one_hot', got {observation!r:.40}")
        self.batch = ms.Batch(size, *level, **options)
        patience = self.batch.views[0].size if max_wasted_clicks is None else max_wasted_clicks
        self.rules: tuple[Any, ...] = (
            _reward(reward_progress, "reward_progress"),
            _reward(reward_win, "reward_win"),
            _reward(reward_mine, "reward_mine"),
            _reward(reward_wasted, "reward_wasted"),
            checked_positive(patience, "max_wasted_clicks"),
            max_steps,
        )
        self.restart, self.kept, self.seeded = restart, kept, False
        self.one = plane_one(dtype)
        self.dtype = np.dtype(dtype) if observation == "one_hot" else None
        self.masked = checked_switch(action_mask, "action_mask")
        self.counts = np.zeros((2, len(self.batch)), np.int64)  # steps, and wasted clicks
        self.ended = np.zeros(len(self.batch), bool)
        self.allocate_final_views()
        self._allocate()
        if kept:
            observe_episodes(self.batch, self.masks, self.planes, self.one, None)

    def allocate_final_views(self) -> None:
        """Make room for the views that a step replaces. Like the batch's, they know their rules."""
        self.final_views = np.zeros_like(self.batch.views) if self.restart == SAME_STEP else None

    def _allocate(self) -> None:
        size, rows, cols = self.batch.views.shape
        shape = size, ms.HIDDEN + 1, rows, cols
        self.planes = None if self.dtype is None else np.empty(shape, self.dtype)
        self.masks = np.empty((size, rows * cols), np.int8) if self.masked else None

    def set_rule(self, name: str, value: Any) -> None:
        """Change one of `RULES`, from the next step on."""
        check = checked_positive if name == "max_wasted_clicks" else _reward
        rules: list[Any] = list(self.rules)
        rules[RULES.index(name)] = check(value, name)
        self.rules = tuple(rules)

    def spaces(self) -> tuple[spaces.Box, spaces.Discrete[np.int64]]:
        """Return one game's observation space and action space."""
        view = self.batch.views[0]
        actions: spaces.Discrete[np.int64] = spaces.Discrete(view.size)
        if self.planes is None:
            highest = ms.VOID if ms.VOID in view else ms.HIDDEN
            return spaces.Box(0, highest, view.shape, np.uint8), actions
        return spaces.Box(0, 1, self.planes.shape[1:], self.planes.dtype.type), actions

    def reset(
        self, env: Seeded, seed: int | None, options: Info, mask: NDArray[np.bool_] | None = None
    ) -> None:
        """Start the next episodes, or those that `seed` and `options` name."""
        chosen = np.ones(len(self.batch), bool) if mask is None else mask
        start = read_start(self.batch, options, chosen)
        index, positions = start.index, start.positions
        if mask is not None and (seed is not None or index is not None):
            raise ValueError(
                "a seed or an index starts every game again, so it takes no reset_mask"
            )
        if seed is not None or (not self.seeded and chosen.all()):
            self.batch._reseed(board_seed(env, seed), index or 0)
            self.seeded = True
        elif index is not None:
            self.batch._reseed(self.batch.seed, index)
        else:
            self.batch.reset(mask)
        if positions is not None:
            self.batch.load(positions.boards, positions.views, slots=mask)
        self.counts[:, chosen], self.ended[chosen] = 0, False
        self._observe(mask)

    def move_to(self, starts: dict[int, Start]) -> None:
        """Right after a reset of all the slots, give some an index or a position of their own."""
        options, threads, arrays = self.batch._snapshot()
        moved = np.zeros(len(self.batch), bool)
        for slot, start in starts.items():
            if start.index is not None:
                arrays["indices"][slot] = (start.index - len(self.batch)) % 2**64  # the game before
                moved[slot] = True
        self.batch._restore(options, threads, arrays)
        self.batch.reset(moved)
        for slot, start in starts.items():
            if start.positions is not None:
                self.batch.load(start.positions.boards, start.positions.views, slots=[slot])
        self._observe(None)

    def _observe(self, mask: NDArray[np.bool_] | None) -> None:
        if not self.kept:
            self._allocate()
        observe_episodes(self.batch, self.masks, self.planes, self.one, mask if self.kept else None)

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], ...]:
        """Return the rewards, and whether each episode was terminated, truncated and won."""
        if not self.kept:
            self._allocate()
        return step_episodes(
            self.batch,
            actions,
            self.rules,
            self.restart,
            self.counts,
            self.ended,
            self.masks,
            self.planes,
            self.one,
            self.kept,
            self.final_views,
        )

    def observations(self) -> NDArray[Any]:
        """Return the views, in the form that was asked for."""
        if self.planes is not None:
            return self._handed_out(self.planes)
        return self.batch.views if self.kept else self.batch.views.copy()

    def info(self, indices: NDArray[np.uint64], won: NDArray[np.bool_]) -> Info:
        """Return an array for each key. Indices are int64 if they can be, for PyTorch's sake."""
        signed = indices.view(np.int64)
        info = {"index": signed if signed.min() >= 0 else indices, "is_success": won}
        return info if self.masks is None else info | {"action_mask": self._handed_out(self.masks)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell."""
        return np.equal(np.asarray(self.batch.views).reshape(len(self.batch), -1), ms.HIDDEN)

    def pictures(self, mode: str) -> tuple[Any, ...]:
        """Return each view as a render mode draws it."""
        return tuple(
            RENDERERS[mode](view, geometry=self.batch.geometry) for view in self.batch.views
        )

    def _handed_out(self, array: NDArray[Any]) -> NDArray[Any]:
        if self.kept:
            array = array.view()
            array.flags.writeable = False
        return array
