"""What the environments share: their settings, and episodes on a batch."""

import inspect
import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, DTypeLike, NDArray

import minesweeper as ms
from minesweeper._core import CompiledEpisodes, checked_positive, checked_switch
from minesweeper.envs._seeds import Seeded, board_seed
from minesweeper.envs._starts import Start, read_start

Info = dict[str, Any]
RENDERERS: dict[str, Any] = {"ansi": ms.render_text, "rgb_array": ms.render_image}
METADATA = {"render_modes": list(RENDERERS), "render_fps": 4}
NEVER, NEXT_STEP, SAME_STEP = range(3)  # when an ended episode restarts, as the engine numbers it
UNLIMITED = 2**63 - 1
# The settings that can change while episodes run.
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


class Episodes(CompiledEpisodes):
    """An episode in each slot of a batch. If `kept`, observations are live and read-only.

    The keywords are the settings of every environment, with their defaults.
    """

    def __init__(
        self,
        batch: ms.Batch,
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
    ) -> None:
        if observation not in ("codes", "one_hot"):
            raise ValueError(f"observation must be 'codes' or 'one_hot', got {observation!r:.40}")
        action_mask = checked_switch(action_mask, "action_mask")
        super().__init__(batch, restart, kept, observation == "one_hot", dtype, action_mask)
        if max_wasted_clicks is None:
            max_wasted_clicks = batch.rows * batch.cols
        self.set_rule("reward_progress", reward_progress)
        self.set_rule("reward_win", reward_win)
        self.set_rule("reward_mine", reward_mine)
        self.set_rule("reward_wasted", reward_wasted)
        self.set_rule("max_wasted_clicks", max_wasted_clicks)
        self.max_steps = max_steps
        self.seeded = False

    def set_rule(self, name: str, value: Any) -> None:
        """Change one of `RULES`, from the next step on."""
        check = checked_positive if name == "max_wasted_clicks" else _reward
        setattr(self, name, check(value, name))

    def spaces(self) -> tuple[spaces.Box, spaces.Discrete[np.int64]]:
        """Return one game's observation space and action space."""
        view = self.batch.views[0]
        actions: spaces.Discrete[np.int64] = spaces.Discrete(view.size)
        if self.planes is None:
            # With holes or without, so that one model can play every geometry of a size.
            highest = ms.HIDDEN if self.batch.geometry is None else ms.VOID
            return spaces.Box(0, highest, view.shape, np.uint8), actions
        return spaces.Box(0, 1, self.planes.shape[1:], self.planes.dtype.type), actions

    def reset(
        self, env: Seeded, seed: int | None, options: Info, mask: NDArray[np.bool_] | None = None
    ) -> None:
        """Start the next episodes, or those that `seed` and `options` name."""
        chosen = np.ones(len(self.batch), bool) if mask is None else mask
        start = read_start(self.batch, options, chosen)
        index = start.index
        if mask is not None and (seed is not None or index is not None):
            raise ValueError(
                "a seed or an index starts every game again, so it takes no reset_mask"
            )
        mines = options.get("mines")
        if seed is not None or (not self.seeded and chosen.all()):
            self.batch._reseed(board_seed(env, seed), index or 0, mines)
            self.seeded = True
        elif index is not None:
            self.batch._reseed(self.batch.seed, index, mines)
        else:
            self.batch.reset(mask, mines=mines)
        if start.positions is not None:
            self.batch.load(start.positions.boards, start.positions.views, slots=mask)
        self.steps[chosen] = 0
        self.wasted_clicks[chosen] = 0
        self.ended[chosen] = False
        self.observe(mask)

    def move_to(self, starts: dict[int, Start]) -> None:
        """Right after a reset of all the slots, give some an index or a position of their own."""
        options, threads, arrays = self.batch._snapshot()
        moved = np.zeros(len(self.batch), bool)
        for slot, start in starts.items():
            if start.index is not None:
                # The reset below adds the batch's size to this index.
                arrays["indices"][slot] = (start.index - len(self.batch)) % 2**64
                moved[slot] = True
        self.batch._restore(options, threads, arrays)
        self.batch.reset(moved)
        for slot, start in starts.items():
            if start.positions is not None:
                self.batch.load(start.positions.boards, start.positions.views, slots=[slot])
        self.observe()

    def checked_step(self, actions: ArrayLike) -> tuple[NDArray[Any], ...]:
        """As `step`, but refuse while an episode that has ended waits for a reset."""
        if self.restart == NEVER and self.ended.any():
            raise RuntimeError(f"game {self.ended.argmax()} has ended: reset it with a reset_mask")
        return self.step(actions)

    def observations(self) -> NDArray[Any]:
        """Return the views, in the form that was asked for."""
        if (planes := self.planes) is not None:
            return planes
        return self.batch.views if self.kept else self.batch.views.copy()

    def info(self, indices: NDArray[np.uint64], won: NDArray[np.bool_]) -> Info:
        """Return an array for each key. Indices are int64 if they can be, for PyTorch's sake."""
        signed = indices.view(np.int64)
        info: Info = {"index": signed if signed.min() >= 0 else indices, "is_success": won}
        if self.action_mask:
            info["action_mask"] = self.masks
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell."""
        return np.equal(np.asarray(self.batch.views).reshape(len(self.batch), -1), ms.HIDDEN)

    def pictures(self, mode: str) -> tuple[Any, ...]:
        """Return each view as a render mode draws it."""
        render = RENDERERS[mode]
        return tuple(render(view, geometry=self.batch.geometry) for view in self.batch.views)


def keywords_of(function: Any) -> dict[str, inspect.Parameter]:
    """Return the keyword-only parameters of a function or a class, by name."""
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each for each in parameters if each.kind == each.KEYWORD_ONLY}


SETTINGS = keywords_of(Episodes.__init__)


def split_keywords(keywords: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the settings for `Episodes`, and the rest, which are options for its `Batch`."""
    settings = {name: value for name, value in keywords.items() if name in SETTINGS}
    options = {name: value for name, value in keywords.items() if name not in SETTINGS}
    return settings, options
