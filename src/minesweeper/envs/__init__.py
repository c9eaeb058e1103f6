"""Gymnasium environments. Importing this registers `minesweeper/Beginner-v0`, `Intermediate-v0`,
`Expert-v0` and `Custom-v0`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        'minesweeper.envs needs Gymnasium: pip install "minesweeper-engine[gym]"', name="gymnasium"
    ) from None
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

import minesweeper as ms
from minesweeper._core import checked_index, checked_positive
from minesweeper._values import Cells

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from minesweeper._values import FirstClick, Rule

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

_Info = dict[str, Any]
_RENDERERS: dict[str, Any] = {"ansi": ms.render_text, "rgb_array": ms.render_image}
_METADATA = {"render_modes": list(_RENDERERS), "render_fps": 4}
# Plain ints, which NumPy compares many times faster than enum members.
_PLAYING, _WON = int(ms.Status.PLAYING), int(ms.Status.WON)


def _reward(value: float, name: str) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, got {value!r:.40}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {value}")
    return float(value)


def _autoreset_mode(value: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(value)
    except ValueError:
        names = [mode.value for mode in AutoresetMode]
        raise ValueError(f"autoreset_mode must be one of {names}, got {value!r:.40}") from None


class MinesweeperEnv(gymnasium.Env[Cells, np.int64]):
    """One game. The observation is the view, and the action is `row * cols + col`.

    A step earns its share of `reward_progress` for the safe cells that it opens, plus `reward_win`
    or `reward_mine` at the end; a click on an open cell earns `reward_wasted`. An episode is
    truncated after `max_wasted_clicks` of those, by default as many as the board has cells.
    """

    metadata = _METADATA

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        *,
        first_click: FirstClick = "safe",
        rule: Rule = "cascade",
        no_guess: bool = False,
        reward_progress: float = 1.0,
        reward_win: float = 1.0,
        reward_mine: float = -1.0,
        reward_wasted: float = -0.1,
        max_wasted_clicks: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in _RENDERERS:
            raise ValueError(f"render_mode must be one of {list(_RENDERERS)}, got {render_mode!r}")
        self._options: dict[str, Any] = {
            "first_click": first_click,
            "rule": rule,
            "no_guess": no_guess,
        }
        self._game = ms.Game(rows, cols, mines, **self._options)
        view = self._game.view
        self.observation_space = spaces.Box(0, ms.HIDDEN, view.shape, np.uint8)
        self.action_space = spaces.Discrete(view.size)
        self.render_mode = render_mode
        self._reward_per_cell = _reward(reward_progress, "reward_progress") / self._game.safe_left
        endings = _reward(reward_win, "reward_win"), _reward(reward_mine, "reward_mine")
        self._reward_by_status = np.array([0, *endings])
        self._reward_wasted = _reward(reward_wasted, "reward_wasted")
        patience = view.size if max_wasted_clicks is None else max_wasted_clicks
        self._max_wasted_clicks = checked_positive(patience, "max_wasted_clicks")
        self._wasted_clicks = 0
        self._seeded = False

    def _score(self, opened: Any, status: Any) -> tuple[Any, Any]:
        """Return the reward and whether the click was wasted, for one move or an array of them."""
        wasted = (opened == 0) & (status == _PLAYING)
        ending = self._reward_by_status.take(status)
        return opened * self._reward_per_cell + ending + wasted * self._reward_wasted, wasted

    def _info(self) -> _Info:
        return {"index": np.uint64(self._game.index), "is_success": self._game.status == _WON}

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[Cells, _Info]:
        """Start the next board, or that of `options["index"]`; a seed starts at index 0."""
        unseeded = seed is None and not self._seeded
        board_seed = int(self.np_random.integers(2**63)) if unseeded else seed
        self._game.reset(seed=board_seed, index=(options or {}).get("index"))
        super().reset(seed=None if seed is None else int(seed))
        self._wasted_clicks, self._seeded = 0, True
        return self._game.view.copy(), self._info()

    def step(self, action: int | np.int64) -> tuple[Cells, float, bool, bool, _Info]:
        """Reveal a cell. After the end nothing happens, and the reward is 0."""
        game = self._game
        cell = divmod(checked_index(action, "action", game.view.size), game.cols)
        was_playing = game.status == _PLAYING
        reward, wasted = self._score(game.reveal(*cell), int(game.status))
        self._wasted_clicks += wasted
        truncated = bool(self._wasted_clicks >= self._max_wasted_clicks)
        reward = float(reward) if was_playing else 0.0
        return game.view.copy(), reward, game.status != _PLAYING, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell."""
        return np.equal(self._game.view.ravel(), ms.HIDDEN)

    def render(self) -> Any:
        """Return the view in the form that `render_mode` names."""
        return _RENDERERS[self.render_mode](self._game.view) if self.render_mode else None


class MinesweeperVectorEnv(VectorEnv[Cells, Any, Any]):
    """`num_envs` games on a `Batch`. Other keywords are those of `MinesweeperEnv`.

    With `copy=False` the observation is read-only, and the next call changes it.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int | None = 1,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        self._single = single = MinesweeperEnv(rows, cols, mines, **settings)
        self._batch = ms.Batch(num_envs, rows, cols, mines, threads=threads, **single._options)
        self.num_envs = len(self._batch)
        self._autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self._autoreset_mode}
        self.render_mode = single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.action_space = batch_space(single.action_space, self.num_envs)
        self._copy = copy
        self._max_steps = None
        if max_episode_steps is not None and max_episode_steps != -1:  # as for gymnasium.make
            self._max_steps = checked_positive(max_episode_steps, "max_episode_steps")
        self._steps, self._wasted_clicks = np.zeros((2, self.num_envs), np.int64)
        self._ended = np.zeros(self.num_envs, bool)
        self._seeded = False

    def _observe(self) -> Cells:
        return self._batch.views.copy() if self._copy else self._batch.views

    def _info(self, mask: NDArray[np.bool_] | None = None) -> _Info:
        mask = np.ones(self.num_envs, bool) if mask is None else mask
        info = {"index": self._batch.indices, "is_success": self._batch.status == _WON}
        return info | {f"_{key}": mask.copy() for key in info}

    def _restart(self, mask: NDArray[np.bool_] | None, seed: int | None = None) -> None:
        self._batch.reset(mask, seed=seed)
        going_on = False if mask is None else ~mask
        self._steps *= going_on
        self._wasted_clicks *= going_on
        self._ended = self._ended & going_on

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[Cells, _Info]:
        """Start the next games, or those in `options["reset_mask"]`; a seed starts all anew."""
        if np.ndim(seed):  # type: ignore[arg-type]
            raise ValueError(f"seed must be one integer for all the games, got {seed!r:.60}")
        mask = (options or {}).get("reset_mask")
        if mask is not None and (mask := np.asarray(mask)).dtype != bool:
            raise TypeError(f"options['reset_mask'] must be a bool array, not {mask.dtype}")
        unseeded = seed is None and mask is None and not self._seeded
        self._restart(mask, int(self.np_random.integers(2**63)) if unseeded else seed)
        super().reset(seed=None if seed is None else int(seed))
        self._seeded = True
        return self._observe(), self._info(mask)

    def step(self, actions: ArrayLike) -> tuple[Cells, Any, Any, Any, _Info]:
        """Reveal a cell in each game, and restart ended games as the autoreset mode says."""
        stale = self._ended
        if self._autoreset_mode == AutoresetMode.DISABLED and stale.any():
            raise RuntimeError(f"game {stale.argmax()} has ended: reset it with a reset_mask")
        opened, status = self._batch.step(actions)
        rewards, wasted = self._single._score(opened, status)
        self._steps += 1
        self._wasted_clicks += wasted
        terminated = status != _PLAYING
        if self._autoreset_mode == AutoresetMode.NEXT_STEP:
            self._restart(stale)
            np.putmask(rewards, stale, 0)
            terminated &= ~stale
        truncated = self._wasted_clicks >= self._single._max_wasted_clicks
        if self._max_steps:
            truncated |= self._steps >= self._max_steps
        self._ended = terminated | truncated
        same_step = self._autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any()
        final = self._restart_at_once() if same_step else {}
        return self._observe(), rewards, terminated, truncated, final | self._info()

    def _restart_at_once(self) -> _Info:
        ended, views = self._ended, np.full(self.num_envs, None, object)
        views[ended] = np.fromiter(self._batch.views[ended], object)
        final = {"final_obs": views, "final_info": self._info(ended)}
        self._restart(ended)
        return final | {f"_{key}": ended.copy() for key in final}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell, as (num_envs, rows * cols)."""
        return np.equal(self._batch.views.reshape(self.num_envs, -1), ms.HIDDEN)

    def render(self) -> tuple[Any, ...] | None:
        """Return each view in the form that `render_mode` names."""
        mode = self.render_mode
        return tuple(map(_RENDERERS[mode], self._batch.views)) if mode else None


for _name, _size in {
    "Beginner": ms.BEGINNER._asdict(),
    "Intermediate": ms.INTERMEDIATE._asdict(),
    "Expert": ms.EXPERT._asdict(),
    "Custom": {},
}.items():
    gymnasium.register(
        f"minesweeper/{_name}-v0",
        entry_point=f"{__name__}:MinesweeperEnv",
        vector_entry_point=f"{__name__}:MinesweeperVectorEnv",
        kwargs=_size,
    )
