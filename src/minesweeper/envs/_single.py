"""One game as a Gymnasium environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

import minesweeper as ms
from minesweeper._core import checked_index
from minesweeper.envs._episodes import METADATA, Episodes, Info, checked_render_mode
from minesweeper.envs._pickles import Pickled
from minesweeper.envs._seeds import Seeded

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from minesweeper._values import Cells, FirstClick, Grades, Rule


class MinesweeperEnv(Pickled, Seeded, gymnasium.Env[Any, np.int64]):
    """One game. The observation is the view, and the action is `row * cols + col`.

    A step earns its share of `reward_progress` for the safe cells that it opens, plus `reward_win`
    or `reward_mine` at the end; a click on an open cell earns `reward_wasted`. An episode is
    truncated after `max_wasted_clicks` of those, by default as many as the board has cells.

    `observation="one_hot"` gives planes of `dtype`, and `action_mask` adds one to `info`.
    """

    __module__ = "minesweeper.envs"
    metadata = METADATA

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        *,
        first_click: FirstClick = "safe",
        rule: Rule = "cascade",
        no_guess: bool = False,
        difficulty: Grades | None = None,
        geometry: ms.Geometry | None = None,
        reward_progress: float = 1.0,
        reward_win: float = 1.0,
        reward_mine: float = -1.0,
        reward_wasted: float = -0.1,
        max_wasted_clicks: int | None = None,
        observation: str = "codes",
        dtype: DTypeLike = np.float32,
        action_mask: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._episodes = Episodes(
            1,
            (rows, cols, mines),
            first_click=first_click,
            rule=rule,
            no_guess=no_guess,
            difficulty=difficulty,
            geometry=geometry,
            reward_progress=reward_progress,
            reward_win=reward_win,
            reward_mine=reward_mine,
            reward_wasted=reward_wasted,
            max_wasted_clicks=max_wasted_clicks,
            observation=observation,
            dtype=dtype,
            action_mask=action_mask,
        )
        self.observation_space, self.action_space = self._episodes.spaces()

    @property
    def board(self) -> Cells | None:
        """A copy of the true board, or None until it is dealt."""
        return self._episodes.batch.game(0).board

    def _info(self, won: NDArray[np.bool_]) -> Info:
        info = self._episodes.info(self._episodes.batch.indices, won)
        return {key: values[0] for key, values in info.items()} | {"is_success": bool(won[0])}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start the next board, or that of `options["index"]`; a seed starts at index 0.

        `options["board"]` and `options["view"]` start from that position instead.
        """
        self._episodes.reset(self, seed, options or {})
        super().reset(seed=None if seed is None else int(seed))
        won = self._episodes.batch.status == ms.Status.WON
        return self._episodes.observations()[0], self._info(won)

    def step(self, action: int | np.int64) -> tuple[Any, float, bool, bool, Info]:
        """Reveal a cell. After the end nothing happens, and the reward is 0."""
        cell = checked_index(action, "action", self._episodes.batch.views.size)
        reward, terminated, truncated, won = self._episodes.step([cell])
        observation = self._episodes.observations()[0]
        return observation, reward.item(), terminated.item(), truncated.item(), self._info(won)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions click a hidden cell."""
        return self._episodes.action_masks().ravel()

    def render(self) -> Any:
        """Return the view in the form that `render_mode` names."""
        mode = self.render_mode
        return self._episodes.pictures(mode)[0] if mode else None
