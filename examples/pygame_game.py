"""Minesweeper in a window: pip install pygame-ce, then python examples/pygame_game.py

Left click opens a cell, or chords on a number. Right click flags, and middle click chords.
Keys: 1 2 3 difficulty, G no-guess boards, H hint, U undo, R restart this board, N new board.
"""

import argparse
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pygame

import minesweeper as ms

CELL, MARGIN, BAR, GAP = 36, 12, 30, 6
TOP = MARGIN + 2 * (BAR + GAP) + 46
BACKGROUND, BUTTON, CHOSEN, TEXT = "#2b303b", "#444c5c", "#3d7dd8", "#f0f2f5"
GREEN, AMBER, RED = "#3ccf6e", "#f2a93b", "#ff5a4f"
LEVELS = {"Beginner": ms.BEGINNER, "Intermediate": ms.INTERMEDIATE, "Expert": ms.EXPERT}

Cell = tuple[int, int]


class Button(NamedTuple):
    rect: pygame.Rect
    key: int
    press: Callable[[], None]


class Window:
    def __init__(self, level: ms.Level, *, no_guess: bool = False, seed: int | None = None) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Minesweeper")
        self.font, self.big_font = pygame.font.Font(size=22), pygame.font.Font(size=40)
        strip = ms.render_image([range(ms.FLAG + 1)], cell_size=CELL)  # a tile for each code
        self.tiles = pygame.surfarray.make_surface(strip.swapaxes(0, 1))
        self.seed = seed
        self.configure(level, no_guess)

    def configure(self, level: ms.Level, no_guess: bool) -> None:
        self.level = level
        self.game = ms.Game(*level, seed=self.seed, first_click="opening", no_guess=no_guess)
        self.area = pygame.Rect(MARGIN, TOP, level.cols * CELL, level.rows * CELL)
        self.screen = pygame.display.set_mode((self.area.right + MARGIN, self.area.bottom + MARGIN))
        self.field = pygame.Surface(self.area.size)
        self.draw_cells(np.ndindex(level.rows, level.cols))
        self.lay_out_buttons()
        self.seconds, self.last_tick = 0.0, time.monotonic()
        self.hint: ms.Hint | None = None
        self.pressed: Cell | None = None

    def lay_out_buttons(self) -> None:
        levels = {
            name: (pygame.K_1 + i, lambda level=level: self.configure(level, self.game.no_guess))
            for i, (name, level) in enumerate(LEVELS.items())
        }
        actions = {
            "No guess": (pygame.K_g, lambda: self.configure(self.level, not self.game.no_guess)),
            "Hint": (pygame.K_h, self.ask_for_hint),
            "Undo": (pygame.K_u, lambda: self.play(self.game.undo)),
            "Restart": (pygame.K_r, self.restart),
            "New": (pygame.K_n, self.new_board),
        }
        self.buttons = {}
        for line, row in enumerate((levels, actions)):
            spare = self.area.width + GAP - sum(self.font.size(label)[0] for label in row)
            left = MARGIN
            for label, (key, press) in row.items():
                width = self.font.size(label)[0] + spare // len(row)
                rect = pygame.Rect(left, MARGIN + line * (BAR + GAP), width - GAP, BAR)
                self.buttons[label] = Button(rect, key, press)
                left += width

    # ---- Playing ----

    def play(self, move: Callable[..., object], *cell: int) -> None:
        move(*cell)
        self.draw_cells(self.game.changed)
        self.hint = None

    def new_board(self) -> None:
        self.play(self.game.reset)
        self.seconds = 0

    def restart(self) -> None:
        """The first reveal decides where the mines lie, so it stays."""
        reveals = [(row, col) for kind, row, col in self.game.moves if kind == "reveal"]
        self.play(lambda: self.game.reset(index=self.game.index))
        if reveals:
            self.play(self.game.reveal, *reveals[0])
        self.seconds = 0

    def ask_for_hint(self) -> None:
        if self.game.board is None:  # any first cell is safe, and the middle opens the most
            self.hint = ms.Hint(self.game.rows // 2, self.game.cols // 2, 0.0)
        elif self.game.status == ms.Status.PLAYING:
            try:
                self.hint = ms.hint(self.game.view, self.game.mines)
            except ms.TooHardError:
                self.hint = None

    def cell_at(self, position: Cell) -> Cell | None:
        if not self.area.collidepoint(position):
            return None
        return (position[1] - TOP) // CELL, (position[0] - MARGIN) // CELL

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.press_button(lambda button: button.key == event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            cell = self.cell_at(event.pos)
            if cell and event.button == pygame.BUTTON_RIGHT:
                self.play(self.game.flag, *cell)
            elif cell and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE):
                self.pressed = cell
            elif event.button == pygame.BUTTON_LEFT:
                self.press_button(lambda button: button.rect.collidepoint(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button < pygame.BUTTON_RIGHT:
            cell, self.pressed = self.pressed, None
            if cell and cell == self.cell_at(event.pos):  # sliding off a cell calls the click off
                opens = event.button == pygame.BUTTON_LEFT and self.game.view[cell] == ms.HIDDEN
                self.play(self.game.reveal if opens else self.game.chord, *cell)

    def press_button(self, is_meant: Callable[[Button], bool]) -> None:
        for button in filter(is_meant, list(self.buttons.values())):
            button.press()

    def tick(self, now: float) -> None:
        if self.game.status == ms.Status.PLAYING and self.game.board is not None:
            self.seconds += now - self.last_tick
        self.last_tick = now

    # ---- Drawing ----

    def rect_of(self, row: int, col: int) -> pygame.Rect:
        return pygame.Rect(MARGIN + col * CELL, TOP + row * CELL, CELL, CELL)

    def draw_cells(self, cells: Iterable[Cell]) -> None:
        """The field keeps its picture, so a move redraws only what it changed."""
        for row, col in cells:
            tile = (int(self.game.view[row, col]) * CELL, 0, CELL, CELL)
            self.field.blit(self.tiles, (col * CELL, row * CELL), tile)

    def overlay(self, code: int, cell: Cell) -> None:
        self.screen.blit(self.tiles, self.rect_of(*cell), (code * CELL, 0, CELL, CELL))

    def write(self, font: pygame.font.Font, text: str, colour: str, **where: Cell) -> None:
        image = font.render(text, True, colour)
        self.screen.blit(image, image.get_rect(**where))

    def draw_ending(self) -> None:
        view, mined = self.game.view, self.game.board == ms.MINE
        won = self.game.status == ms.Status.WON
        for cell in np.argwhere(mined & (view == ms.HIDDEN)):
            self.overlay(ms.FLAG if won else ms.MINE, cell)
        for cell in np.argwhere(view == ms.MINE):
            pygame.draw.rect(self.screen, "yellow", self.rect_of(*cell), 3)
        for cell in np.argwhere(~mined & (view == ms.FLAG)):
            wrong = self.rect_of(*cell).inflate(-10, -10)
            pygame.draw.line(self.screen, "black", wrong.topleft, wrong.bottomright, 4)
            pygame.draw.line(self.screen, "black", wrong.topright, wrong.bottomleft, 4)

    def message(self) -> tuple[str, str]:
        if self.game.status == ms.Status.WON:
            return f"You won! 3BV {ms.metrics(self.game.board).bbbv}", GREEN
        if self.game.status == ms.Status.LOST:
            return "Boom! Undo or go again", RED
        if self.hint and self.hint.risk:
            return f"Best guess: {min(max(self.hint.risk, 0.01), 0.99):.0%} risk", AMBER
        return ("That cell is safe" if self.hint else ""), GREEN

    def draw(self) -> None:
        self.screen.fill(BACKGROUND)
        self.screen.blit(self.field, self.area)
        for label, button in self.buttons.items():
            chosen = LEVELS.get(label) == self.level or (label == "No guess" and self.game.no_guess)
            pygame.draw.rect(
                self.screen, CHOSEN if chosen else BUTTON, button.rect, border_radius=6
            )
            self.write(self.font, label, TEXT, center=button.rect.center)
        text, colour = self.message()
        middle = TOP - 24
        left = 0 if self.game.status == ms.Status.WON else self.game.mines_left
        self.write(self.big_font, f"{left:03}", RED, midleft=(MARGIN, middle))
        self.write(
            self.big_font, f"{int(self.seconds):03}", TEXT, midright=(self.area.right, middle)
        )
        self.write(self.font, text, colour, center=(self.area.centerx, middle))
        if self.game.status != ms.Status.PLAYING:
            self.draw_ending()
        elif self.pressed and self.game.view[self.pressed] == ms.HIDDEN:
            self.overlay(0, self.pressed)
        if self.hint:
            pygame.draw.rect(self.screen, colour, self.rect_of(self.hint.row, self.hint.col), 5)
        pygame.display.flip()

    def frame(self) -> bool:
        """Handle what has happened, and draw. False once the window is closed."""
        self.tick(time.monotonic())
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            self.handle(event)
        self.draw()
        return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=str.title, choices=LEVELS, default="Beginner")
    parser.add_argument("--no-guess", action="store_true")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    window = Window(LEVELS[args.level], no_guess=args.no_guess, seed=args.seed)
    clock = pygame.time.Clock()
    while window.frame():
        clock.tick(60)
