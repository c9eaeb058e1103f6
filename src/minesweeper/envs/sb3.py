"""The vector environment for Stable-Baselines3."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'minesweeper.envs.sb3 needs Stable-Baselines3: pip install "minesweeper-engine[sb3]"',
        name=error.name,
    ) from None

from minesweeper.envs import MinesweeperVectorEnv
from minesweeper.envs._episodes import RULES, checked_render_mode
from minesweeper.envs._starts import read_start

__all__ = ["MinesweeperVecEnv"]

_SHARED = ("metadata", "np_random", "np_random_seed", "render_mode", "spec")
_SETTABLE = (*RULES, "mines", "np_random", "render_mode")


def _for_each_slot(info: dict[str, Any]) -> list[dict[str, Any]]:
    keys = [key for key in ("index", "is_success", "action_mask") if key in info]
    columns = [info[key].tolist() if info[key].ndim == 1 else info[key] for key in keys]
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]


class MinesweeperVecEnv(VecEnv):
    """Many games as a `VecEnv` of Stable-Baselines3. One seed serves all the games.

    It takes the keywords of `MinesweeperVectorEnv`, except `autoreset_mode` and `copy`. Its
    attribute `env` is the Gymnasium environment inside.

    >>> from minesweeper.envs.sb3 import MinesweeperVecEnv
    >>> envs = MinesweeperVecEnv(8, 5, 5, 3, observation="one_hot")
    >>> envs.reset().shape
    (8, 11, 5, 5)
    """

    _options_for_each = False  # whether `set_options` was given a list

    def __init__(
        self,
        num_envs: int,
        rows: int | None = None,
        cols: int | None = None,
        mines: ArrayLike | None = None,
        **settings: Any,
    ) -> None:
        # Its algorithms hold on to the last observation, so that must be a copy.
        self.env = MinesweeperVectorEnv(
            num_envs, rows, cols, mines, autoreset_mode="SameStep", copy=True, **settings
        )
        super().__init__(
            self.env.num_envs, self.env.single_observation_space, self.env.single_action_space
        )

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """Set the options of the next reset.

        A list has a dict for each game. The games share one seed, so equal indices give equal
        deals. A single dict is read as `MinesweeperVectorEnv.reset` reads it.
        """
        for_each = options is not None and not isinstance(options, dict)
        if options is not None and for_each and len(options) != self.num_envs:
            raise ValueError(f"options must have {self.num_envs} dicts, got {len(options)}")
        super().set_options(options)
        self._options_for_each = for_each

    def _reset_each(self) -> tuple[Any, dict[str, Any]]:
        episodes = self.env._episodes
        starts = {
            slot: read_start(episodes.batch, options, np.ones(1, bool))
            for slot, options in enumerate(self._options)
            if options
        }
        mines = self.env.mines.tolist()
        for slot in starts:
            if (count := self._options[slot].get("mines")) is not None:
                mines[slot] = count
        self.env.reset(seed=self._seeds[0], options={"mines": mines})
        episodes.move_to(starts)
        return self.env._after_reset()

    def reset(self) -> Any:
        """Start the next games, with any seed and options that were set for this reset."""
        if self._options_for_each and any(self._options):
            observations, info = self._reset_each()
        else:
            observations, info = self.env.reset(seed=self._seeds[0], options=self._options[0])
        self.reset_infos = _for_each_slot(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keep the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        """Step, and restart the games that end. Their `info` is that of their last step."""
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        ended = terminated | truncated
        infos = _for_each_slot(info)
        finals = _for_each_slot(info["final_info"]) if ended.any() else []
        for slot in np.flatnonzero(ended).tolist():
            self.reset_infos[slot] = infos[slot]
            infos[slot] = finals[slot]
            infos[slot]["terminal_observation"] = info["final_obs"][slot]
        for one, cut_short in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            one["TimeLimit.truncated"] = cut_short
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        """Close the Gymnasium environment."""
        self.env.close()

    def get_images(self) -> Sequence[Any]:
        """Return each game as `render_mode` draws it."""
        return self.env.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: int | Iterable[int] | None = None) -> list[Any]:
        """Return an attribute of each chosen game, as a list.

        It may be `board`, `mines`, `current_mines`, a space, or anything that `set_attr` takes.
        """
        return [self._attribute(attr_name, slot) for slot in self._slots(indices)]

    def _slots(self, indices: int | Iterable[int] | None) -> list[int]:
        return [range(self.num_envs)[slot] for slot in self._get_indices(indices)]

    def _attribute(self, name: str, slot: int) -> Any:
        if name in ("observation_space", "action_space"):
            return getattr(self.env, f"single_{name}")
        if name == "board":
            return self.env._episodes.batch.game(slot).board
        if name in ("mines", "current_mines"):
            return int(getattr(self.env, name)[slot])
        if name in ("action_masks", "render"):
            return partial(self._call, name, slot)
        if name in RULES:
            return getattr(self.env._episodes, name)
        if name in _SHARED:
            return getattr(self.env, name)
        raise AttributeError(f"a game has no attribute {name!r}")

    def _call(self, method_name: str, slot: int) -> Any:
        return self.env_method(method_name, indices=slot)[0]

    def set_attr(
        self, attr_name: str, value: Any, indices: int | Iterable[int] | None = None
    ) -> None:
        """Change `mines` for the chosen games, or a setting that all the games share.

        `mines` takes one count, or one for each chosen game. The shared settings are the rewards,
        `max_wasted_clicks`, `np_random` and `render_mode`.
        """
        if attr_name not in _SETTABLE:
            raise AttributeError(f"{attr_name!r} cannot be set: only {list(_SETTABLE)} can")
        slots = self._slots(indices)
        if attr_name == "mines":
            self._set_mines(value, slots)
        elif set(slots) != set(range(self.num_envs)):
            raise ValueError(f"the games share {attr_name}, so indices must be None")
        elif attr_name == "render_mode":
            self.render_mode = self.env.render_mode = checked_render_mode(value)
        elif attr_name == "np_random":
            self.env.np_random = value
        else:
            self.env._episodes.set_rule(attr_name, value)

    def _set_mines(self, value: Any, slots: list[int]) -> None:
        counts = list(value) if np.ndim(value) else [value] * len(slots)
        if len(counts) != len(slots):
            raise ValueError(f"mines must be one count or {len(slots)} of them, got {len(counts)}")
        mines = self.env.mines.tolist()
        for slot, count in zip(slots, counts, strict=True):
            mines[slot] = count
        self.env.mines = mines

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: int | Iterable[int] | None = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """Call "action_masks" or "render", and return the result for each chosen game."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"{method_name} cannot be called for one game at a time")
        parts = self.env.action_masks() if method_name == "action_masks" else self.get_images()
        return [parts[slot] for slot in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type, indices: int | Iterable[int] | None = None
    ) -> list[bool]:
        """Return False for each game, since none has wrappers of its own."""
        return [False for _ in self._get_indices(indices)]
