"""What users may have stored, as recipes that use only the manual's calls.

Run with a release installed, `python stored.py VERSION` writes that release's files to
tests/fixtures. The tests build the same things today, and compare.
"""

import pickle
import sys
from pathlib import Path

import numpy as np

import minesweeper as ms

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"


def geometries():
    ring = np.array([[[(cell - 1) % 12, (cell + 1) % 12, -1] for cell in range(12)]])
    return {
        "torus": ms.Geometry(5, 6, wrap=True),
        "hexagons": ms.Geometry(4, 6, neighbors="hex", holes=np.eye(4, 6, 2, dtype=bool)),
        "offsets": ms.Geometry(5, 6, neighbors=[(0, 1), (0, -1), (2, 0), (-2, 0)], wrap=(0, 1)),
        "table": ms.Geometry(3, 4, neighbors=ring.reshape(3, 4, 3)),
    }


def played(game):
    """A flag, a first click, and then one more safe cell if there is one."""
    game.flag(game.rows - 1, 0)
    game.reveal(1, 1)
    for row, col in np.argwhere((game.view == ms.HIDDEN) & (game.board != ms.MINE))[:1]:
        game.reveal(row, col)
    return game


def with_a_life_lost():
    game = played(ms.Game(6, 7, 12, seed=5, lives=3))
    game.reveal(*np.argwhere((game.board == ms.MINE) & (game.view == ms.HIDDEN))[0])
    return game


def from_a_position():
    game = with_a_life_lost()
    return played(ms.Game.from_board(game.board, view=game.view, seed=9, lives=2))


def games():
    """A game for each option."""
    options = {
        "default": {},
        "large_keys": {"seed": 2**64 - 1, "index": 2**63 + 1},
        "any": {"first_click": "any"},
        "opening": {"first_click": "opening"},
        "local": {"rule": "local"},
        "single": {"rule": "single"},
        "no_guess": {"no_guess": True},
        "grade": {"difficulty": "hard"},
        "grades": {"difficulty": ("medium", "extreme")},
    }
    made = {name: played(ms.Game(6, 7, 9, **{"seed": 3} | more)) for name, more in options.items()}
    for name, geometry in geometries().items():
        made[name] = played(ms.Game(mines=4, seed=3, geometry=geometry))
    return made | {"lives": with_a_life_lost(), "position": from_a_position()}


class ArcadeGame(ms.Game):
    """A subclass with attributes of its own, two of which have names that `Game` has too."""


class NamedBatch(ms.Batch):
    """The same for a batch."""


def batches():
    made = {
        "default": ms.Batch(3, 5, 6, 5, seed=2**64 - 1, index=7, threads=2),
        "single": ms.Batch(3, 5, 6, 5, seed=1, rule="single", first_click="opening"),
        "graded": ms.Batch(3, 5, 6, 5, seed=1, difficulty=("easy", "hard")),
        "hexagons": ms.Batch(3, mines=4, seed=1, geometry=geometries()["hexagons"]),
        "loaded": ms.Batch(3, 5, 6, 5, seed=1),
    }
    made["loaded"].load(ms.generate(5, 6, 9, seed=4, start=(1, 1)), slots=[2])
    for batch in made.values():
        batch.step([7, 7, 7])
        batch.reset([False, True, False])
    return made


def environments():
    from minesweeper.envs import MinesweeperEnv, MinesweeperVectorEnv

    planes = {"observation": "one_hot", "dtype": np.float16, "action_mask": True}
    rewards = {"reward_win": 3.0, "reward_mine": -2.0, "max_wasted_clicks": 2}
    made = {
        "single": MinesweeperEnv(5, 6, 4, render_mode="ansi", **rewards),
        "single_planes": MinesweeperEnv(mines=4, geometry=geometries()["hexagons"], **planes),
        "vector": MinesweeperVectorEnv(3, 5, 6, 4, max_episode_steps=4, **rewards),
        "vector_live": MinesweeperVectorEnv(3, 5, 6, 4, copy=False, no_guess=True, **planes),
        "vector_same_step": MinesweeperVectorEnv(
            3, mines=4, geometry=geometries()["torus"], autoreset_mode="SameStep"
        ),
    }
    for name, env in made.items():
        env.reset(seed=2, options={"index": 5})
        for cell in 7, 7:
            env.step(cell if name.startswith("single") else [cell, cell + 2, 0])
    return made


def results():
    """Each kind of record and constant that the calls of every release return."""
    view = [[1, ms.HIDDEN, 1, ms.HIDDEN, ms.HIDDEN, ms.HIDDEN]]
    return {
        "level": ms.EXPERT,
        "status": ms.Status.WON,
        "hint": ms.hint(view, 2),
        "metrics": ms.metrics(ms.generate(seed=1)),
        "simulation": ms.simulate(3, 3, 0, games=5, seed=1),
        "error": ms.TooHardError("too hard"),
    }


def later_results():
    """Those that came with version 2."""
    view = [[1, ms.HIDDEN, 1, ms.HIDDEN, ms.HIDDEN, ms.HIDDEN]]
    return {
        "difficulty": ms.Difficulty.HARD,
        "hints": ms.hint([view, view], 2),
        "stack_metrics": ms.metrics(ms.generate(seed=1, count=3)),
        "outcomes": ms.simulate(3, 3, 0, games=5, seed=1, outcomes=True),
        "steps": ms.explain(view, 2),
    }


def steps():
    """One step as `explain` gives it, and one that a program built."""
    return [later_results()["steps"][1], ms.Step([(0, 0)], False, [(0, 1)], [])]


def newest():
    """What came with version 3."""
    from minesweeper.envs import MinesweeperVectorEnv

    started = ms.Game(mines=4, seed=3, start=(1, 1), geometry=geometries()["hexagons"])
    with_safe_cell = ms.Game.from_board([[ms.MINE, ms.SAFE, 0], [1, 1, 0]], seed=1)
    with_safe_cell.reveal(0, 2)
    mixed = ms.Batch(3, 5, 6, [3, 5, 7], seed=1)
    mixed.step([7, 7, 7])
    env = MinesweeperVectorEnv(3, 5, 6, 4, max_episode_steps=2)
    env.reset(seed=2)
    env.mines = [2, 3, 9]
    view = with_safe_cell.view.copy()
    return {
        "started": started,
        "with_safe_cell": with_safe_cell,
        "mixed": mixed,
        "curriculum": env,
        "hexagonal_view": started.view.copy(),
        "steps": ms.explain(view, 1, cells=view == ms.HIDDEN),
        "records": ms.simulate(5, 6, 7, games=5, seed=1, outcomes=True),
        "deduction": ms.deduce(view, 1),
        "judgement": ms.judge(view, 1, 1, 0),
        "move_result": with_safe_cell.copy().apply(("reveal", 1, 0)),
    }


def subclasses():
    game, batch = played(ArcadeGame(6, 7, 9, seed=3)), NamedBatch(2, seed=1)
    game.score, game.lives, game.difficulty = 120, 5, "nightmare"
    batch.name, batch.mines = "trial", 77
    return {"game": game, "batch": batch}


def write(version):
    things = {"results": results()}
    if version > 1:
        things["results"] |= later_results()
        for make in geometries, games, batches, environments:
            things[make.__name__] = make()
        (FIXTURES / f"v{version}-games").mkdir(exist_ok=True)
        for name, game in things["games"].items():
            game.save(FIXTURES / f"v{version}-games" / f"{name}.json")
    if version == 2:
        things["subclasses"] = subclasses()
        things["steps"] = [pickle.dumps(steps(), protocol) for protocol in range(6)]
    if version > 2:
        things["newest"] = newest()
    for name, thing in things.items():
        (FIXTURES / f"v{version}-{name}.pickle").write_bytes(pickle.dumps(thing))


if __name__ == "__main__":
    import stored  # so that the pickles name the subclasses by this module

    stored.write(int(sys.argv[1]))
