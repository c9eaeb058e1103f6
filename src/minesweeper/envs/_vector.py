"""Many games as one Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

import minesweeper as ms
from minesweeper._core import checked_positive
from minesweeper._values import Cells
from minesweeper.envs._episodes import (
    METADATA,
    NEVER,
    NEXT_STEP,
    SAME_STEP,
    UNLIMITED,
    Episodes,
    Info,
    checked_render_mode,
    split_keywords,
)
from minesweeper.envs._pickles import Pickled
from minesweeper.envs._seeds import Seeded

_RESTARTS = {AutoresetMode.NEXT_STEP: NEXT_STEP, AutoresetMode.SAME_STEP: SAME_STEP}


def _autoreset_mode(value: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(value)
    except ValueError:
        names = [mode.value for mode in AutoresetMode]
        raise ValueError(f"autoreset_mode must be one of {names}, got {value!r:.40}") from None


def _checked_mask(value: ArrayLike, size: int) -> NDArray[np.bool_]:
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError("options['reset_mask'] must not be a masked array: use .filled(False)")
    mask = np.array(value)
    if mask.dtype != bool:
        raise TypeError(f"options['reset_mask'] must be a bool array, not {mask.dtype}")
    if mask.shape != (size,):
        raise ValueError(f"options['reset_mask'] must have shape ({size},), got {mask.shape}")
    return mask


def _present(info: Info, mask: NDArray[np.bool_]) -> Info:
    """Add the keys by which Gymnasium knows the slots that have each entry."""
    return info | {f"_{key}": mask.copy() for key in info}


class MinesweeperVectorEnv(Pickled, Seeded, VectorEnv[Any, Any, Any]):
    """Many games as one Gymnasium vector environment. `gymnasium.make_vec` returns it.

    It takes the keywords of `MinesweeperEnv`, and these:

    - `mines`: one count, or one for each of the `num_envs` games.
    - `autoreset_mode`: "NextStep", "SameStep" or "Disabled". With "Disabled", stepping a game that
      has ended is an error.
    - `copy`: with False, the observation and the mask are live, read-only arrays, which is faster.
      TorchRL, and wrappers that write in place, need True.
    - `threads`: the most threads to use, or None for every core.
    - `max_episode_steps`: truncates an episode after this many steps.

    >>> import gymnasium, minesweeper.envs
    >>> envs = gymnasium.make_vec("minesweeper/Beginner-v0", 8)
    >>> views, infos = envs.reset(seed=1)
    >>> views, rewards, terminated, truncated, infos = envs.step(np.full(8, 40))
    >>> views.shape
    (8, 9, 9)
    """

    __module__ = "minesweeper.envs"

    def __init__(
        self,
        num_envs: int = 1,
        rows: int | None = None,
        cols: int | None = None,
        mines: ArrayLike | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int | None = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        self._autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        if unknown := keywords.keys() & {"seed", "index"}:
            raise TypeError(f"{unknown.pop()} must be given to reset, not to the constructor")
        max_steps = UNLIMITED
        if max_episode_steps is not None and max_episode_steps != -1:  # as for gymnasium.make
            max_steps = checked_positive(max_episode_steps, "max_episode_steps")
        restart = _RESTARTS.get(self._autoreset_mode, NEVER)
        settings, options = split_keywords(keywords)
        batch = ms.Batch(num_envs, rows, cols, mines, threads=threads, **options)
        self._episodes = Episodes(batch, restart, not copy, max_steps, **settings)
        self.num_envs = len(batch)
        self.single_observation_space, self.single_action_space = self._episodes.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def autoreset_mode(self) -> AutoresetMode:
        """When an ended game restarts."""
        return self._autoreset_mode

    @property
    def boards(self) -> Cells:
        """The true boards, which are live with `copy=False`. One not yet dealt is all `HIDDEN`."""
        boards = self._episodes.batch.boards
        return boards if self._episodes.kept else boards.copy()

    @property
    def mines(self) -> NDArray[np.int32]:
        """Each game's number of mines from its next episode on.

        Assign one count, or one for each game. That interrupts no game.
        """
        counts = self._episodes.batch._next_mines
        counts.flags.writeable = False  # it is a copy, so `mines[3] = 20` would be lost unnoticed
        return counts

    @mines.setter
    def mines(self, counts: ArrayLike) -> None:
        self._episodes.batch._set_mines(counts)

    @property
    def current_mines(self) -> NDArray[np.int32]:
        """The number of mines in each game that is being played."""
        return self._episodes.batch.mines

    def _info(self, won: NDArray[np.bool_], mask: NDArray[np.bool_] | None = None) -> Info:
        info = self._episodes.info(self._episodes.batch.indices, won)
        return _present(info, np.ones(self.num_envs, bool) if mask is None else mask)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start the next games. One `seed` serves all, and deals the boards of `Batch(seed=seed)`.

        `options` may have these keys, and any other is a ValueError:

        - "reset_mask": a bool array of the games to reset. It does not go with a seed or an index.
        - "index": slot k plays the board of this index plus k.
        - "board", "view": start from this position, or from a stack of positions.
        - "mines": set `mines` first, for the games that are reset.
        """
        if np.ndim(seed):  # type: ignore[arg-type]
            raise ValueError(f"seed must be one integer for all the games, got {seed!r:.60}")
        options = dict(options or {})
        mask = options.pop("reset_mask", None)
        if mask is not None:
            mask = _checked_mask(mask, self.num_envs)
        self._episodes.reset(self, seed, options, mask)
        super().reset(seed=None if seed is None else int(seed))
        return self._after_reset(mask)

    def _after_reset(self, mask: NDArray[np.bool_] | None = None) -> tuple[Any, Info]:
        won = self._episodes.batch.status == ms.Status.WON
        return self._episodes.observations(), self._info(won, mask)

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, Info]:
        """Reveal a cell in each game, and restart ended games as the autoreset mode says."""
        episodes = self._episodes
        rewards, terminated, truncated, won = episodes.checked_step(actions)
        if episodes.restart == SAME_STEP and (ended := terminated | truncated).any():
            info = self._final(ended, won) | self._info(np.zeros_like(won))
        else:
            info = self._info(won)
        return episodes.observations(), rewards, terminated, truncated, info

    def _final(self, ended: NDArray[np.bool_], won: NDArray[np.bool_]) -> Info:
        """What the episodes that this step ended and restarted last showed."""
        episodes = self._episodes
        assert episodes.final_views is not None
        views = episodes.final_views[ended]
        codes = np.asarray(views)
        shown = ms.one_hot(codes, dtype=episodes.dtype) if episodes.one_hot else views
        observations = np.full(self.num_envs, None, object)
        observations[ended] = np.fromiter(shown, object)
        # A restart has added `num_envs` to the slot's index.
        info = episodes.info(episodes.batch.indices - ended * np.uint64(self.num_envs), won)
        if episodes.masks is not None:
            info["action_mask"] = np.zeros_like(episodes.masks)
            info["action_mask"][ended] = codes.reshape(len(codes), -1) == ms.HIDDEN
        return _present({"final_obs": observations, "final_info": _present(info, ended)}, ended)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell, as (num_envs, rows * cols)."""
        return self._episodes.action_masks()

    def render(self) -> tuple[Any, ...] | None:
        """Return each view in the form that `render_mode` names."""
        mode = self.render_mode
        return self._episodes.pictures(mode) if mode else None
