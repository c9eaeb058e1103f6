"""Minesweeper as a text environment for a language model. It rewards reasoning, and not luck.

Run it to play the model's part yourself: python examples/text_environment.py
"""

import re
import sys

import minesweeper as ms

RULES = """You are playing Minesweeper. ? is a hidden cell, F a flag, and a number counts the mines
around it. Open every cell that has no mine. End your answer with one move: "reveal ROW COL",
"flag ROW COL" (which also removes a flag) or "chord ROW COL" (which opens around a number)."""

GAP = r"[^\w.-]+"  # with no sign or point in it, so that -1 and 1.5 are not read as 1
NUMBER = r"(-?\d{1,9})(?!\w|\.\d)"
MOVE = re.compile(
    rf"\b(reveal|flag|chord){GAP}(?:row{GAP})?{NUMBER}{GAP}(?:col(?:umn)?{GAP})?{NUMBER}",
    re.IGNORECASE,
)

WASTE_REWARD = -0.25
REWARDS = {
    ms.Verdict.PROVEN: 1.0,
    ms.Verdict.FORCED_GUESS: 0.0,
    ms.Verdict.NEEDLESS_GUESS: -0.5,
    ms.Verdict.BLUNDER: -1.0,
}
WHY_NOTHING_HAPPENED = {
    ms.Effect.GAME_OVER: "The game is over.",
    ms.Effect.ALREADY_OPEN: "That cell is already open.",
    ms.Effect.UNDER_FLAG: "That cell has a flag. Remove it first.",
    ms.Effect.NOT_A_NUMBER: "A chord needs an open number.",
    ms.Effect.WRONG_FLAG_COUNT: "A chord needs as many flags around the number as it shows.",
    ms.Effect.NOTHING_TO_OPEN: "That number has no hidden neighbour.",
}


class TextEnvironment:
    """One episode, which ends with the game or after `turns` answers."""

    def __init__(self, seed: int | None = None, turns: int = 200) -> None:
        self.game = ms.Game(*ms.BEGINNER, seed=seed)
        self.turns_left = turns

    def prompt(self) -> str:
        return f"{RULES}\n{self.board()}"

    def board(self) -> str:
        # A model cannot count blanks, so zeros are written out.
        cells = ms.render_text(self.game.view, labels=True, symbols={"0": "0"})
        return f"Mines left: {self.game.mines_left}\n{cells}"

    def step(self, answer: str) -> tuple[str, float, bool]:
        """Return what the model reads next, its reward, and whether the episode has ended."""
        if self.turns_left <= 0:
            return "No turns are left.", 0.0, True
        feedback, reward = self.play(answer)
        self.turns_left -= 1
        done = self.game.status != ms.Status.PLAYING or self.turns_left <= 0
        return f"{feedback}\n{self.board()}", reward, done

    def play(self, answer: str) -> tuple[str, float]:
        moves = MOVE.findall(answer)
        if not moves:
            return 'I found no move. Write one like "reveal 3 4".', WASTE_REWARD
        kind, row, col = moves[-1]  # a model may think aloud before it decides
        try:
            effect = self.game.apply((kind.lower(), int(row), int(col))).effect
        except IndexError as error:
            return f"That cell is off the board: {error}.", WASTE_REWARD
        if effect in WHY_NOTHING_HAPPENED:
            return WHY_NOTHING_HAPPENED[effect], WASTE_REWARD

        # Unlike `judge`, a review knows about chords and the protected first click.
        judgement = self.game.review()[-1]
        if judgement is None:  # a flag
            return "Done.", 0.0
        verdict = judgement.verdict.name.lower().replace("_", " ")
        feedback = f"Verdict: {verdict}, with a risk of {judgement.risk:.0%}."
        if self.game.status != ms.Status.PLAYING:
            feedback += f" You {self.game.status.name.lower()}."
        return feedback, REWARDS[judgement.verdict]


def main() -> None:
    environment = TextEnvironment()
    print(environment.prompt())
    for answer in sys.stdin:
        observation, reward, done = environment.step(answer)
        print(f"{observation}\nReward: {reward}")
        if done:
            break


if __name__ == "__main__":
    main()
