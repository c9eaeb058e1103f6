"""The dialogue of `play`: what the player types, and what it does to the game."""

import contextlib
import os
import re
from typing import Literal

import minesweeper as ms
from minesweeper._files.storage import printable
from minesweeper.cli import advice, options, replay, screen

HELP = """\
3          open a cell in row 3; you are then asked for its column
3 4, 3,4   open row 3, column 4
f 3 4      put a flag there, or take it away
c 3 4      chord: open around a number whose mines are all flagged
hint       mark the best cell to open with @, and say why it is safe
undo       take back the last move
save FILE  keep the game, for --resume
help       show this
quit       leave the game"""

ASKS_FOR_HELP = ("help", "h", "?")
_NUMBER = r"([-+]?[0-9]{1,20})"
_MOVE = re.compile(rf"(f|flag|c|chord)?[\s,]*{_NUMBER}(?:[\s,]+{_NUMBER})?")
_KINDS: dict[str, Literal["reveal", "flag", "chord"]] = {"": "reveal", "f": "flag", "c": "chord"}
_WHY_NOTHING_HAPPENED = {
    ms.Effect.ALREADY_OPEN: "That cell is already open.",
    ms.Effect.UNDER_FLAG: "That cell is flagged; f {row} {col} takes the flag away.",
    ms.Effect.NOT_A_NUMBER: "A chord needs an open number, and that cell shows none.",
    ms.Effect.WRONG_FLAG_COUNT: "A chord needs as many flags around the number as it shows.",
    ms.Effect.NOTHING_TO_OPEN: "That number has no hidden cell around it to open.",
}


def ask(prompt: str) -> str:
    """Quitting is the same as the end of the input."""
    answer = input(f"{prompt} ").strip()
    if answer.lower() in ("q", "quit", "exit"):
        raise EOFError
    return answer


class Session:
    """A game, and the files that it was resumed from or saved to, the latest last."""

    def __init__(self, game: ms.Game, resumed_from: str | None) -> None:
        self.game = game
        self.files = [] if resumed_from is None else [resumed_from]

    def play(self) -> None:
        """Take turns until the game is won or the player leaves. Only then show the mines."""
        game = self.game
        with contextlib.suppress(EOFError):
            while game.status != ms.Status.WON:
                self._show_view()
                self._take_turn()
        if game.status != ms.Status.PLAYING:
            print(f"\n{screen.solution(game)}\n")
            print("You WON" if game.status == ms.Status.WON else "GAME OVER")

    def _show_view(self, hinted: tuple[int, int] | None = None) -> None:
        game = self.game
        print(f"\n{screen.position(game, hinted)}")
        if game.status == ms.Status.LOST:
            print("You stepped on a mine.")
        else:
            print(f"Mines left: {game.mines_left}")

    def _take_turn(self) -> None:
        """Ask until the game changes."""
        while True:
            try:
                if self._obey(self._next_command()):
                    return
            except (ValueError, IndexError, ms.TooHardError) as error:
                print(f"Incorrect Input!! {error}")

    def _next_command(self) -> str:
        if self.game.status == ms.Status.PLAYING:
            return ask("Enter Row Number:")
        answer = ask("Type undo to take that back, or Enter to see the mines and leave:")
        if not answer:
            raise EOFError
        return answer

    def _obey(self, answer: str) -> bool:
        """Carry out one command, and return whether it changed the game."""
        command = answer.lower()
        if command in ASKS_FOR_HELP:
            print(HELP)
            return False
        if command.partition(" ")[0] == "save":
            print(self._save(answer[len("save") :].strip()))
            return False
        if command in ("undo", "u"):
            if not self.game.undo():
                raise ValueError("There is no move to undo.")
            return True
        if self.game.status == ms.Status.LOST:
            raise ValueError("The game is lost. Type undo, save FILE or quit.")
        if command == "hint":
            self._hint()
            return False
        move = _MOVE.fullmatch(command)
        if not move:
            raise ValueError(f"{answer!a} is not a row number or a command; type help.")
        kind, row, col = move.groups("")
        col = col or ask("Enter Column Number:")
        if not re.fullmatch(_NUMBER, col):
            raise ValueError(f"{col!a} is not a column number.")
        self._move(kind[:1], int(row), int(col))
        return True

    def _move(self, kind: str, row: int, col: int) -> None:
        game = self.game
        effect = game.apply((_KINDS[kind], row, col)).effect
        if effect in _WHY_NOTHING_HAPPENED:
            raise ValueError(_WHY_NOTHING_HAPPENED[effect].format(row=row, col=col))
        if effect == ms.Effect.HIT_MINE and game.lives_left:
            print(f"You stepped on a mine. Lives left: {game.lives_left}")

    def _hint(self) -> None:
        game = self.game
        try:
            hint = game.hint()
        except ms.TooHardError as error:
            print(f"No hint: {error}.")
            return
        assert hint is not None
        hint, steps = advice.explained(hint, game)
        self._show_view(hinted=(hint.row, hint.col))
        print(advice.wrap(f"Hint: {advice.describe(hint, game.view)}"))
        for reason in advice.in_brief(steps):
            print(reason)

    def _save(self, typed: str) -> str:
        path = os.path.expanduser(typed.strip("'\""))
        if not path:
            raise ValueError("Say where: save FILE.")
        if re.search("[\0-\x1f\x7f-\x9f]", path):  # such as an arrow key leaves
            raise ValueError(f"Not saved: {printable(path)} has a control character in it.")
        try:
            if not self._may_write(path):
                return "Not saved."
            self.game.save(path)
        except OSError as error:
            return f"Not saved: {printable(path)}: {error.strerror}."
        if os.path.isfile(path):  # a pipe or a device cannot be read back
            self.files.append(path)
        return f"Saved. Go on later with: {replay.resume(path)}"

    def _may_write(self, path: str) -> bool:
        is_ours = os.path.realpath(path) in map(os.path.realpath, self.files)
        if is_ours or not options.would_lose_data(path):
            return True
        return ask(f"{printable(path)} already exists. Replace it? [y/N]").lower() in ("y", "yes")
