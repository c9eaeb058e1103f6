"""The example of a text environment for a language model."""

import re
import runpy

import numpy as np
import pytest
from helpers import ROOT, cells, game_on, run_python

import minesweeper as ms

EXAMPLE = ROOT / "examples/text_environment.py"
TextEnvironment = runpy.run_path(str(EXAMPLE))["TextEnvironment"]


def scripted_agent(observation):
    """Reads the last board from the text alone, and answers as a talkative model would."""
    rows = re.findall(r"^\d((?: +\S){9})", observation, re.MULTILINE)[-9:]
    view = cells([row.replace(" ", "") for row in rows])
    row, col, _ = ms.hint(view, 10)
    return f"I could flag 0 0, but no.\nMy move: **Reveal ({row}, {col})**"


def test_it_rewards_by_verdict_and_says_why_a_move_did_nothing():
    environment = TextEnvironment()
    environment.game = game_on(".*..*..*.")
    for answer, feedback, reward in [
        ("pass", "no move", -0.25),
        ("reveal 0 9", "off the board", -0.25),
        ("reveal -1 0", "off the board", -0.25),
        ("reveal 0 -4", "off the board", -0.25),
        ("reveal 0.5 2", "no move", -0.25),
        ("reveal 0 2.5", "no move", -0.25),
        ("chord 0 0", "open number", -0.25),
        ("reveal row 0, column 2", "forced guess", 0),
        ("So I reveal 0 2.", "already open", -0.25),
        ("chord 0 2", "as many flags", -0.25),
        ("reveal 0 0", "forced guess", 0),
        ("reveal 0 8", "needless guess", -0.5),
        ("flag 0 1", "Done", 0),
        ("reveal 0 1", "has a flag", -0.25),
        ("chord 0 0", "no hidden neighbour", -0.25),
        ("[chord 0 2]", "proven", 1),
        ("reveal 0 4", "blunder, with a risk of 100%. You lost", -1),
    ]:
        observation, *rest = environment.step(answer)
        assert feedback in observation
        assert rest == [reward, "lost" in feedback]


def test_an_episode_of_wasted_turns_ends():
    environment = TextEnvironment(turns=2)
    assert [environment.step("")[2] for _ in range(2)] == [False, True]
    assert environment.step("reveal 4 4")[1:] == (0, True)
    assert environment.game.moves == []


def test_it_runs_as_a_program():
    done = run_python(EXAMPLE, input="reveal 4 4\n")
    assert done.returncode == 0, done.stderr
    assert ms.render_text(np.full((9, 9), ms.HIDDEN), labels=True) in done.stdout
    assert "Reward: 1.0" in done.stdout


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # the framework's own
def test_a_scripted_agent_wins_inside_textarena():
    ta = pytest.importorskip("textarena")
    from textarena.envs.registration import register

    class Arena(ta.Env):
        def reset(self, num_players, seed=None):
            self.episode, self.total = TextEnvironment(seed), 0
            self.state = ta.SinglePlayerState(num_players, seed)
            self.state.reset({}, lambda player_id, game_state: self.episode.prompt())

        def step(self, action):
            observation, reward, done = self.episode.step(action)
            self.total += reward
            self.state.add_observation(observation, ta.ObservationType.GAME_BOARD)
            if done:
                self.state.set_outcome(self.total, self.episode.game.status.name)
            return self.state.step()

    register("JudgedMinesweeper-v0", Arena, [ta.wrappers.LLMObservationWrapper])
    arena = ta.make("JudgedMinesweeper-v0")
    arena.reset(num_players=1, seed=1)
    done, safe_moves = False, 0
    while not done:
        _, observation = arena.get_observation()
        risks = arena.episode.game.probabilities()
        done, _ = arena.step(scripted_agent(observation))
        safe_moves += risks[arena.episode.game.moves[-1][1:]] == 0
    rewards, info = arena.close()
    assert (rewards, info[0]["reason"]) == ({0: safe_moves}, "WON")
