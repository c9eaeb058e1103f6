"""The vector environment for Stable-Baselines3."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

try:
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'minesweeper.envs.sb3 needs Stable-Baselines3: pip install "minesweeper-engine[sb3]"',
        name=error.name,
    ) from None

from minesweeper.envs import MinesweeperVectorEnv

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from numpy.typing import NDArray

__all__ = ["MinesweeperVecEnv"]


def _for_each_slot(info: dict[str, Any]) -> list[dict[str, Any]]:
    keys = [key for key in ("index", "is_success", "action_mask") if key in info]
    columns = [info[key].tolist() if info[key].ndim == 1 else info[key] for key in keys]
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]


class MinesweeperVecEnv(VecEnv):
    """`num_envs` games as a `VecEnv`. Other keywords are those of `MinesweeperVectorEnv`.

    One seed, and one set of options, serve all the games. `env` is the Gymnasium environment.
    """

    def __init__(
        self,
        num_envs: int,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        **settings: Any,
    ) -> None:
        # Its algorithms hold on to the last observation, so that must be a copy.
        self.env = MinesweeperVectorEnv(
            num_envs, rows, cols, mines, autoreset_mode="SameStep", copy=True, **settings
        )
        super().__init__(
            self.env.num_envs, self.env.single_observation_space, self.env.single_action_space
        )

    def reset(self) -> Any:
        """Start the next games, with any seed and options that were set for this reset."""
        if any(options is not self._options[0] for options in self._options if options):
            raise ValueError("options must be one dict for all the games; boards can be a stack")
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
        ended, infos = terminated | truncated, _for_each_slot(info)
        finals = _for_each_slot(info["final_info"]) if ended.any() else []
        for slot in np.flatnonzero(ended).tolist():
            self.reset_infos[slot], infos[slot] = infos[slot], finals[slot]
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
        """Return an attribute, which all the games share, once for each."""
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(
        self, attr_name: str, value: Any, indices: int | Iterable[int] | None = None
    ) -> None:
        """Set an attribute, which all the games share."""
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the games share their attributes, so indices must be None")
        setattr(self.env, attr_name, value)

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: int | Iterable[int] | None = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """Return each game's part of "action_masks" or "render"."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"{method_name} cannot be called for one game at a time")
        parts = self.env.action_masks() if method_name == "action_masks" else self.get_images()
        return [parts[slot] for slot in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type, indices: int | Iterable[int] | None = None
    ) -> list[bool]:
        """Return False for each game, since none has wrappers of its own."""
        return [False for _ in self._get_indices(indices)]
