"""Minesweeper in a window: pip install pygame-ce, then python examples/pygame_game.py

Left click opens a cell, or chords on a number. Right click flags, and middle click chords.
Keys: 1 2 3 level, S shape, G kind of board, F fair, H hint, U undo, R restart, N new board.
"""

import argparse
import contextlib
import time
from collections import deque
from collections.abc import Iterable
from functools import partial

import numpy as np
import pygame
from game_session import BOARDS, LEVELS, SHAPES, Session, Settings

import minesweeper as ms

CELL, MARGIN, BAR, GAP, FOOTER, LEAST_WIDTH = 36, 12, 26, 5, 60, 420
TOP = MARGIN + 4 * (BAR + GAP) + 42
SECONDS_PER_WAVE = 0.03
BACKGROUND, BUTTON, BLUE, TEXT = "#2b303b", "#444c5c", "#3d7dd8", "#f0f2f5"
GREEN, AMBER, RED = "#3ccf6e", "#f2a93b", "#ff5a4f"
CHOICES = {"level": LEVELS, "shape": SHAPES, "boards": BOARDS}
ROWS_OF_BUTTONS = [*CHOICES.values(), ["Fair", "Hint", "Undo", "Restart", "New"]]

Cell = tuple[int, int]


def surface_of(image: np.ndarray) -> pygame.Surface:
    return pygame.surfarray.make_surface(image.swapaxes(0, 1))


class Window:
    def __init__(self, settings: Settings) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Minesweeper")
        self.font, self.big_font = pygame.font.Font(size=22), pygame.font.Font(size=40)
        self.tiles = surface_of(ms.render_image([range(ms.FLAG + 1)], cell_size=CELL))
        self.start(settings)

    def start(self, settings: Settings) -> None:
        self.session = Session(settings)
        self.game = self.session.game
        self.field = self.picture()
        width = max(self.field.get_width(), LEAST_WIDTH)
        self.area = self.field.get_rect(midtop=(MARGIN + width // 2, TOP))
        self.screen = pygame.display.set_mode((width + 2 * MARGIN, self.area.bottom + FOOTER))
        self.buttons = {}
        for line, labels in enumerate(ROWS_OF_BUTTONS):
            spare = width + GAP - sum(self.font.size(label)[0] for label in labels)
            left, top = MARGIN, MARGIN + line * (BAR + GAP)
            for label in labels:
                room = self.font.size(label)[0] + spare // len(labels)
                self.buttons[label] = pygame.Rect(left, top, room - GAP, BAR)
                left += room
        self.last_tick = time.monotonic()
        self.pressed: Cell | None = None
        self.waves: deque[list[tuple[int, int, int]]] = deque()  # those not drawn yet
        self.next_wave_at = 0.0

    # ---- Playing ----

    def play(self, kind: str, row: int, col: int) -> None:
        self.waves.extend(self.session.apply(kind, row, col).waves)
        self.next_wave_at = self.last_tick

    def press(self, label: str) -> None:
        session, settings = self.session, self.session.settings
        for name, choices in CHOICES.items():
            if label in choices:
                self.start(settings._replace(**{name: label}))
        if label == "Fair":
            session.settings = settings._replace(fair=not settings.fair)
        elif label == "Hint":
            session.ask_for_hint()
        elif label in ("Undo", "Restart", "New"):
            actions = {"Undo": self.game.undo, "Restart": session.restart, "New": session.new_board}
            actions[label]()
            session.forget_hint()
            self.field = self.picture()

    def label_of(self, key: int) -> str:
        def after(name: str) -> str:
            labels = [*CHOICES[name]] * 2
            return labels[labels.index(getattr(self.session.settings, name)) + 1]

        labels = dict(zip("123", LEVELS, strict=True)) | {"s": after("shape"), "g": after("boards")}
        labels |= {label[0].lower(): label for label in ROWS_OF_BUTTONS[-1]}
        return labels.get(pygame.key.name(key), "")

    def cell_at(self, position: Cell) -> Cell | None:
        row = (position[1] - TOP) // CELL
        col = (position[0] - self.rect_of(row, 0).left) // CELL
        return (row, col) if 0 <= row < self.game.rows and 0 <= col < self.game.cols else None

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            while self.waves:  # the player acts on the game as it really is
                self.draw_next_wave()
        if event.type == pygame.KEYDOWN:
            self.press(self.label_of(event.key))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            cell = self.cell_at(event.pos)
            if cell and event.button == pygame.BUTTON_RIGHT:
                self.play("flag", *cell)
            elif cell and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE):
                self.pressed = cell
            elif event.button == pygame.BUTTON_LEFT:
                under = [name for name, at in self.buttons.items() if at.collidepoint(event.pos)]
                self.press("".join(under))
        elif event.type == pygame.MOUSEBUTTONUP and event.button < pygame.BUTTON_RIGHT:
            cell, self.pressed = self.pressed, None
            if cell and cell == self.cell_at(event.pos):  # sliding off a cell calls the click off
                opens = event.button == pygame.BUTTON_LEFT and self.game.view[cell] == ms.HIDDEN
                self.play("reveal" if opens else "chord", *cell)

    # ---- Drawing ----

    def rect_of(self, row: int, col: int) -> pygame.Rect:
        shift = row % 2 * CELL // 2 if self.session.settings.shape == "Hexagons" else 0
        return pygame.Rect(self.area.left + shift + col * CELL, TOP + row * CELL, CELL, CELL)

    def tile(self, code: int) -> pygame.Surface:
        return self.tiles.subsurface(code * CELL, 0, CELL, CELL)

    def draw_next_wave(self) -> None:
        for row, col, code in self.waves.popleft():  # the field keeps the rest of its picture
            place = self.rect_of(row, col).move(-self.area.left, -self.area.top)
            self.field.blit(self.tile(code), place)
        self.next_wave_at += SECONDS_PER_WAVE

    def picture(self) -> pygame.Surface:
        game = self.game
        render = partial(ms.render_image, cell_size=CELL, geometry=game.geometry)
        if game.status == ms.Status.WON:
            return surface_of(render(np.where(game.board == ms.MINE, ms.FLAG, game.view)))
        return surface_of(render(game.view))  # a loss can be undone, so it shows no other mine

    def write(self, font: pygame.font.Font, text: str, colour: str, **where: Cell) -> None:
        image = font.render(text, True, colour, wraplength=self.screen.get_width() - 2 * MARGIN)
        self.screen.blit(image, image.get_rect(**where))

    def outline(self, cells: Iterable[Cell], colour: str, width: int = 3) -> None:
        for cell in cells:
            pygame.draw.rect(self.screen, colour, self.rect_of(*cell), width)

    def message(self) -> tuple[str, str]:
        game, hint = self.game, self.session.hint
        if game.status == ms.Status.WON:
            return f"You won! 3BV {ms.metrics(game.board, geometry=game.geometry).bbbv}", GREEN
        if game.status == ms.Status.LOST:
            return "Boom! Undo or go again", RED
        if hint and game.view[hint.row, hint.col] == ms.FLAG:
            return "Take that flag away first", AMBER
        if hint and hint.risk:
            return f"Best guess: {min(max(hint.risk, 0.01), 0.99):.0%} risk", AMBER
        if len(self.session.steps) > 1:
            return "Hint again for the next step", GREEN
        return ("That cell is safe" if hint else ""), GREEN

    def draw(self) -> None:
        session, game, (text, colour) = self.session, self.game, self.message()
        self.screen.fill(BACKGROUND)
        shows_the_win = game.status == ms.Status.WON and not self.waves
        self.screen.blit(self.picture() if shows_the_win else self.field, self.area)
        for label, rect in self.buttons.items():
            chosen = label in session.settings or (label == "Fair" and session.settings.fair)
            pygame.draw.rect(self.screen, BLUE if chosen else BUTTON, rect, border_radius=6)
            self.write(self.font, label, TEXT, center=rect.center)
        middle, right = TOP - 22, self.screen.get_width() - MARGIN
        left = 0 if game.status == ms.Status.WON else game.mines_left
        self.write(self.big_font, f"{left:03}", RED, midleft=(MARGIN, middle))
        self.write(self.big_font, f"{int(session.seconds):03}", TEXT, midright=(right, middle))
        self.write(self.font, text, colour, center=(self.area.centerx, middle))
        if self.pressed and not game.status and game.view[self.pressed] == ms.HIDDEN:
            self.screen.blit(self.tile(0), self.rect_of(*self.pressed))
        for step in session.steps[:1]:
            for cells, light in (step.numbers, BLUE), (step.mines, RED), (step.safe, GREEN):
                self.outline(cells, light)
            self.write(self.font, str(step), TEXT, topleft=(MARGIN, self.area.bottom + GAP))
        if session.hint:
            self.outline([session.hint[:2]], colour, 5)
        pygame.display.flip()

    def frame(self) -> bool:
        """Handle what has happened, and draw. False once the window is closed."""
        before, self.last_tick = self.last_tick, time.monotonic()
        if self.session.is_running():
            self.session.seconds += self.last_tick - before
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            with contextlib.suppress(ms.TooHardError):  # the game is as it was
                self.handle(event)
        while self.waves and self.next_wave_at <= self.last_tick:
            self.draw_next_wave()
        self.draw()
        return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, choices in CHOICES.items():
        parser.add_argument(
            f"--{name}", type=str.capitalize, choices=choices, default=next(iter(choices))
        )
    parser.add_argument("--no-guess", dest="boards", action="store_const", const="No guess")
    parser.add_argument("--fair", action="store_true", help="a forced guess never loses")
    parser.add_argument("--seed", type=int)
    window, clock = Window(Settings(**vars(parser.parse_args()))), pygame.time.Clock()
    while window.frame():
        clock.tick(60)
