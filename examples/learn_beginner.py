"""An agent in NumPy alone that learns Beginner from its own rewards.

It scores each hidden cell by adding up a weight for each cell within two steps of it, clicks the
lowest score, and after each click nudges those weights towards what happened. It starts with
few mines, and gets one more whenever it wins often enough, until it has Beginner's ten.
"""

import argparse

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import minesweeper as ms
import minesweeper.envs  # registers the environments

WINDOW = 5
OFF_BOARD = (ms.HIDDEN + 1) * 10
KINDS = OFF_BOARD + 1
LEARNING_RATE = 0.3
FIRST_MINES = 4
TRIAL_GAMES = 200  # the agent is judged after this many games
PASS_RATE = 0.6


def windows(grids: np.ndarray, side: int, outside: int) -> np.ndarray:
    """What lies around each cell, as (side * side, games, cells)."""
    padded = np.pad(grids, [(0, 0), *[(side // 2, side // 2)] * 2], constant_values=outside)
    shifted = sliding_window_view(padded, grids.shape[1:], axis=(1, 2))
    return shifted.transpose(1, 2, 0, 3, 4).reshape(side * side, len(grids), -1)


class Agent:
    def __init__(self) -> None:
        self.weights = np.zeros((WINDOW * WINDOW, KINDS), np.float32)
        self.squared_errors = np.ones_like(self.weights)
        self.rng = np.random.default_rng(0)

    def act(self, views: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        # A cell's kind is what it shows, and how many hidden cells are around it.
        hidden = windows(views == ms.HIDDEN, 3, False).sum(axis=0, dtype=np.uint8)
        kinds = windows(views * 10 + hidden.reshape(views.shape), WINDOW, OFF_BOARD)
        scores = sum(weights.take(kind) for weights, kind in zip(self.weights, kinds, strict=True))
        noisy = scores + 0.01 * self.rng.random(allowed.shape, np.float32)
        actions = np.where(allowed, noisy, np.inf).argmin(axis=1)
        games = np.arange(len(views))
        self.clicked, self.score = kinds[:, games, actions], scores[games, actions]
        return actions

    def learn(self, hit_mine: np.ndarray) -> None:
        """One step of logistic regression, with AdaGrad."""
        errors = 0.5 + 0.5 * np.tanh(self.score / 2) - hit_mine
        gradient = np.array([np.bincount(kind, errors, KINDS) for kind in self.clicked])
        self.squared_errors += gradient**2
        self.weights -= LEARNING_RATE * gradient / np.sqrt(self.squared_errors)


def make_envs(size: int) -> gymnasium.vector.VectorEnv:
    return gymnasium.make_vec("minesweeper/Beginner-v0", size, autoreset_mode="SameStep")


def train(agent: Agent, steps: int) -> None:
    envs = make_envs(128)
    mines, games, wins = FIRST_MINES, 0, 0
    views, _ = envs.reset(seed=1, options={"mines": mines})
    for step in range(steps):
        at_this_stage = envs.unwrapped.current_mines == mines  # older games have fewer mines
        views, rewards, ended, *_ = envs.step(agent.act(views, envs.action_masks()))
        agent.learn(rewards < 0)
        games += np.count_nonzero(at_this_stage & ended)
        wins += np.count_nonzero(at_this_stage & ended & (rewards > 0))
        if games >= TRIAL_GAMES:
            if wins / games >= PASS_RATE and mines < ms.BEGINNER.mines:
                mines += 1
                envs.unwrapped.mines = mines
                print(f"step {step}: won {wins} of {games}, so on to {mines} mines")
            games, wins = 0, 0


def win_rate(agent: Agent, games: int = 2000) -> float:
    """Only the first game in each slot counts, since later ones would favour short games."""
    envs = make_envs(games)
    views, _ = envs.reset(seed=2)
    playing, wins = np.ones(games, bool), 0
    while playing.any():
        views, rewards, ended, *_ = envs.step(agent.act(views, envs.action_masks()))
        wins += np.count_nonzero(playing & ended & (rewards > 0))
        playing &= ~ended
    return wins / games


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=8000)
    steps, agent = parser.parse_args().steps, Agent()
    print(f"win rate on unseen boards before: {win_rate(agent):.1%}")
    train(agent, steps)
    print(f"win rate on unseen boards after:  {win_rate(agent):.1%}")
