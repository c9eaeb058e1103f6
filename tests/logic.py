"""Steps, grades and graded boards in plain Python, written from the manual.

A rule is what a clue says: (undecided cells, the mines among them).
"""

from collections import defaultdict
from itertools import combinations

import reference

EASY, MEDIUM, HARD, EXTREME, GUESS = 1, 2, 3, 4, 5


def implied(rules):
    """{cell: is it a mine} for each cell that these rules decide together."""
    rules_of, boxes = defaultdict(tuple), defaultdict(list)
    for i, (cells, _) in enumerate(rules):
        for cell in cells:
            rules_of[cell] += (i,)
    for cell, members in rules_of.items():
        boxes[members].append(cell)
    room, layers = [len(cells) for cells, _ in rules], []
    states = {tuple(need for _, need in rules)}
    for members, box in sorted(boxes.items(), key=lambda item: (len(item[1]) > 8, min(item[1]))):
        room = [left - len(box) * (i in members) for i, left in enumerate(room)]
        moves = [
            (state, n, tuple(need - n * (i in members) for i, need in enumerate(state)))
            for state in states
            for n in range(
                max(0, *(state[i] - room[i] for i in members)),
                min(len(box), *(state[i] for i in members)) + 1,
            )
        ]
        layers.append((box, moves))
        states = {after for _, _, after in moves}
    decided = {}
    for box, moves in reversed(layers):
        moves = [move for move in moves if move[2] in states]
        states, counts = {before for before, _, _ in moves}, {n for _, n, _ in moves}
        if counts in ({0}, {len(box)}):
            decided |= dict.fromkeys(box, counts != {0})
    return decided


def _groups(numbers, total, size):
    """The sets of `size` rules that could decide something which fewer cannot."""
    touching = [
        {j for j, (others, _) in enumerate(numbers) if not set(cells).isdisjoint(others)}
        for cells, _ in numbers
    ]
    groups = {frozenset([i]) for i in range(len(numbers))}
    for _ in range(size - 1):
        groups = {group | {j} for group in groups for i in group for j in touching[i] - group}
    yield from ([numbers[i] for i in group] for group in groups)
    if total and min(total[1], len(total[0]) - total[1]) <= 8 * (size - 1):
        yield from ([*group, total] for group in combinations(numbers, size - 1))


class Position:
    """A set of mined cells, the cells that are open, and those that are decided, the open too.

    The `blank` cells show no number when they are open. `total` is whether the total is a clue.
    """

    def __init__(self, links, mined, opened, known_mines=(), blank=(), total=True):
        self.links, self.mined, self.blank, self.total = links, mined, set(blank), total
        self.opened, self.decided = set(opened), {*opened, *known_mines}

    def rule(self, number=None):
        """Of an open cell, or of the total."""
        cells = [c for c in (self.links[number] if number else self.links) if c not in self.decided]
        return cells, len(self.mined.intersection(cells))

    def undecided(self, mined):
        return [cell for cell in self.rule()[0] if (cell in self.mined) == mined]

    def numbers(self):
        return [cell for cell in sorted(self.opened - self.blank) if self.rule(cell)[0]]

    def deduce(self, allowed=EXTREME):
        """The lowest difficulty that decides a cell, and all that it decides."""
        numbers, total = list(map(self.rule, self.numbers())), self.total and self.rule()
        all_rules = [*numbers, total] if total else numbers
        for size in range(EASY, allowed + 1):
            groups = _groups(numbers, total, size) if size < EXTREME else [all_rules]
            if found := {cell for rules in groups for cell in implied(rules)}:
                return size, found
        return GUESS, set()

    def next_safe(self):
        """The lowest difficulty that proves any cell safe."""
        hardest = EASY
        while hardest < GUESS and not self.decided - self.opened - self.mined:
            difficulty, found = self.deduce()
            hardest = max(hardest, difficulty)
            self.decided |= found
        return hardest

    def closure(self):
        """{cell: the lowest difficulty that decides it}, with no cell being opened."""
        difficulties, hardest = {}, EASY
        while hardest < GUESS:
            difficulty, found = self.deduce()
            hardest = max(hardest, difficulty)
            self.decided |= found
            difficulties |= dict.fromkeys(found, hardest)
        return difficulties

    def play(self, allowed=EXTREME):
        """Take steps until none is left. Return the hardest, or GUESS if it is stuck."""
        hardest = EASY
        while hardest < GUESS and self.undecided(False):
            difficulty, found = self.deduce(allowed)
            hardest = max(hardest, difficulty)
            self.decided |= found
            self.opened |= found - self.mined
        return hardest


def grade(links, mined, start):
    return GUESS if start in mined else Position(links, mined, [start]).play()


class Dealer:
    MOST_SHUFFLES = 1000  # stands in for the work limit

    def __init__(self, rows, cols, mines, seed, index, start, lowest, highest, links):
        self.size, self.links, self.start = (rows, cols, mines), links, start
        allowed = max(lowest, min(highest, MEDIUM))
        while not self.search(reference.Stream(seed, index), lowest, allowed):
            lowest = allowed = allowed + 1
            assert lowest <= highest, "no board of these grades was found"
        self.board = reference.count(rows, cols, {r * cols + c for r, c in self.mined}, links)

    def search(self, stream, lowest, allowed):
        self.stream = stream
        return any(self.mend(allowed) >= lowest for _ in range(self.MOST_SHUFFLES))

    def draw(self, cells):
        return cells[self.stream.below(len(cells))]

    def mend(self, allowed):
        """The grade of the next board once it is repaired, or 0 if it is dropped."""
        placed = reference.place(*self.size, self.stream, self.start, "opening", self.links)
        self.mined, self.passes = {divmod(cell, self.size[1]) for cell in placed}, 0
        while True:
            self.position = Position(self.links, self.mined, [self.start])
            if (hardest := self.position.play(allowed)) < GUESS:
                return hardest
            outcome = "go on"
            while outcome == "go on" and self.position.play(allowed) == GUESS:
                outcome = self.unstick() if self.position.numbers() else self.break_in()
            if outcome == "drop":
                return 0
            self.passes += 1

    def trade(self):
        number = self.draw(self.position.numbers())
        cell = self.draw(self.position.rule(number)[0])
        others = self.position.undecided(cell not in self.mined)
        others = [other for other in others if other not in self.links[number]]
        return number, cell, self.draw(others) if others else None

    def unstick(self):
        number, cell, partner = self.trade()
        mine = cell if cell in self.mined else partner
        if mine and self.mined.isdisjoint(self.links[mine]):
            number, cell, partner = self.trade()
        if not partner:
            return self.swap_with_spare(cell, [number, *self.links[number]])
        self.mined ^= {cell, partner}
        return "go on"

    def swap_with_spare(self, cell, avoided=()):
        opened = self.position.opened
        spare = opened - self.mined if cell in self.mined else self.position.decided & self.mined
        spare -= {self.start, *self.links[self.start], *avoided}
        if not spare:
            return "drop"
        rows, cols, _ = self.size
        while (other := divmod(self.stream.below(rows * cols), cols)) not in spare:
            pass
        self.mined ^= {cell, other}
        return "end the pass"

    def break_in(self):
        position, inside = self.position, self.position.undecided(True)
        wall = [cell for cell in sorted(position.decided & self.mined) if position.rule(cell)[0]]
        if not wall or len(inside) <= self.size[2] // 256:
            dropped = any(self.swap_with_spare(cell) == "drop" for cell in inside)
            return "drop" if dropped else "end the pass"
        brick = self.draw(wall)
        if self.passes >= 32 or self.swap_with_spare(brick) == "drop":
            self.mined ^= {brick, self.draw(position.undecided(False))}
        return "end the pass"
