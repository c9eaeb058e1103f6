"""One game as a Gymnasium environment."""

import inspect
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

import minesweeper as ms
from minesweeper._core import checked_index
from minesweeper._values import Cells
from minesweeper.envs._episodes import (
    METADATA,
    SETTINGS,
    Episodes,
    Info,
    checked_render_mode,
    keywords_of,
    split_keywords,
)
from minesweeper.envs._pickles import Pickled
from minesweeper.envs._seeds import Seeded

_Function = TypeVar("_Function", bound=Callable[..., None])
_KEYWORDS = keywords_of(ms.Batch) | SETTINGS
del _KEYWORDS["seed"], _KEYWORDS["index"], _KEYWORDS["threads"]


def _showing_keywords(function: _Function) -> _Function:
    """Make `help` and `inspect.signature` list `_KEYWORDS` in place of `**keywords`."""
    signature = inspect.signature(function)
    *named, _ = signature.parameters.values()
    vars(function)["__signature__"] = signature.replace(parameters=[*named, *_KEYWORDS.values()])
    return function


class MinesweeperEnv(Pickled, Seeded, gymnasium.Env[Any, np.int64]):
    """One game as a Gymnasium environment. `gymnasium.make` returns it inside wrappers.

    The observation is a copy of the view, and an action is a cell number, `row * cols + col`.
    `info` holds `is_success` and the board's `index`.

    - `reward_progress`: shared out over the safe cells, so a won game earns all of it.
    - `reward_win`: added for a win.
    - `reward_mine`: the reward for opening a mine.
    - `reward_wasted`: the reward for a click on an open cell.
    - `max_wasted_clicks`: this many such clicks truncate the episode. None means `rows * cols`.
    - `observation`: "codes" for the view itself, or "one_hot" for its planes in `dtype`.
    - `action_mask`: adds an int8 `info["action_mask"]`, for `action_space.sample(mask)`.
    - `render_mode`: None, "ansi" or "rgb_array".
    - `first_click`, `rule`, `no_guess`, `difficulty`, `geometry`: as for `Game`.

    >>> import gymnasium, minesweeper.envs
    >>> env = gymnasium.make("minesweeper/Beginner-v0")
    >>> view, info = env.reset(seed=1)
    >>> view, reward, terminated, truncated, info = env.step(40)
    >>> reward > 0
    True
    """

    __module__ = "minesweeper.envs"
    metadata = METADATA

    @_showing_keywords
    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        *,
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        if unknown := keywords.keys() - _KEYWORDS.keys():
            raise TypeError(f"MinesweeperEnv got an unexpected keyword argument {min(unknown)!r}")
        self.render_mode = checked_render_mode(render_mode)
        settings, options = split_keywords(keywords)
        self._episodes = Episodes(ms.Batch(1, rows, cols, mines, **options), **settings)
        self.observation_space, self.action_space = self._episodes.spaces()

    @property
    def board(self) -> Cells | None:
        """A copy of the true board, or None until it is dealt."""
        return self._episodes.batch.game(0).board

    @property
    def mines(self) -> int:
        """The number of mines from the next episode on. Setting it interrupts no game."""
        return int(self._episodes.batch._next_mines[0])

    @mines.setter
    def mines(self, count: SupportsIndex) -> None:
        self._episodes.batch._set_mines(count)

    @property
    def current_mines(self) -> int:
        """The number of mines in the game that is being played."""
        return int(self._episodes.batch.mines[0])

    def _info(self, won: NDArray[np.bool_]) -> Info:
        info = self._episodes.info(self._episodes.batch.indices, won)
        return {key: values[0] for key, values in info.items()} | {"is_success": bool(won[0])}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start an episode on the board of the next index. A `seed` starts at index 0.

        `options` may have these keys, and any other is a ValueError:

        - "index": play the board of this index.
        - "board", "view": start from this position.
        - "mines": set `mines` first, for this episode and the later ones.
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
        """Return a bool for each action, which is true if its cell is hidden."""
        return self._episodes.action_masks().ravel()

    def render(self) -> Any:
        """Return the view in the form that `render_mode` names."""
        mode = self.render_mode
        return self._episodes.pictures(mode)[0] if mode else None
