"""The rules and the order of draws in plain Python, from docs/rules.md and docs/draws.md."""

MINE, HIDDEN, FLAG, VOID, SAFE = 9, 10, 11, 12, 13
OPEN_AND_SAFE = {*range(MINE), SAFE}
PLAYING, WON, LOST = 0, 1, 2
WORD, GOLDEN = 2**64, 0x9E3779B97F4A7C15


def mix(z):
    z %= WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
    return z ^ z >> 31


class Stream:
    def __init__(self, seed, index):
        self.a = mix(seed + GOLDEN)
        self.b = mix(self.a + index)
        self.c = mix(self.b + seed + GOLDEN)
        self.counter = 1
        self.refused = 0

    def word(self):
        word = (self.a + self.b + self.counter) % WORD
        self.counter += 1
        self.a, self.b = self.b ^ self.b >> 11, self.c * 9 % WORD
        self.c = ((self.c << 24 | self.c >> 40) + word) % WORD
        return word

    def pair(self, first, second):
        while True:
            high, low = divmod(self.word(), 2**32)
            x, y = low * first, high * second
            if x % 2**32 >= 2**32 % first and y % 2**32 >= 2**32 % second:
                return x >> 32, y >> 32
            self.refused += 1

    def below(self, bound):
        return self.pair(bound, 1)[0]


def neighbors(rows, cols, row, col):
    return [
        (y, x)
        for y in range(max(row - 1, 0), min(row + 2, rows))
        for x in range(max(col - 1, 0), min(col + 2, cols))
        if (y, x) != (row, col)
    ]


def classic(rows, cols):
    """A geometry is a dict from each cell that is no hole, in order, to its neighbours."""
    return {
        (row, col): neighbors(rows, cols, row, col) for row in range(rows) for col in range(cols)
    }


def geometry(rows, cols, pattern="king", wrap=(False, False), holes=()):
    def is_step(row, down, right):
        if pattern == "hex":  # by the distance between centres
            return abs(down) <= 1 and abs(right + (down % 2) * (0.5 - row % 2)) == (
                0.5 if down else 1
            )
        return down**2 + right**2 in {"king": (1, 2), "cross": (1,), "knight": (5,)}[pattern]

    def around(row, col):
        steps = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if is_step(row, i, j)]
        found = {
            ((row + i) % rows if wrap[0] else row + i, (col + j) % cols if wrap[1] else col + j)
            for i, j in steps
        }
        return sorted((found & cells) - {(row, col)})

    cells = {(row, col) for row in range(rows) for col in range(cols)} - set(holes)
    return {cell: around(*cell) for cell in sorted(cells)}


def protected(rows, cols, start, first_click, links=None):
    """As places among the cells that are no holes."""
    if start is None or first_click == "any":
        return set()
    around = links[start] if links else neighbors(rows, cols, *start)
    kept = [start, *around] if first_click == "opening" else [start]
    return {list(links).index(cell) if links else cell[0] * cols + cell[1] for cell in kept}


def place(rows, cols, mines, stream, start=None, first_click="safe", links=None):
    """The set of mined cell numbers."""
    cells = len(links) if links else rows * cols
    picks, picked = min(mines, cells - mines), set()
    for card in range(cells - picks, cells, 2):
        drawn = stream.pair(card + 1, card + 2) if card + 1 < cells else [stream.below(cells)]
        for offset, cell in enumerate(drawn):
            picked.add(card + offset if cell in picked else cell)
    mined = picked if picks == mines else set(range(cells)) - picked
    kept = protected(rows, cols, start, first_click, links)
    mined -= kept
    while len(mined) < mines:
        vacant = cells - len(mined) - len(kept)
        if vacant > cells // 16:
            mined |= {stream.below(cells)} - kept
        else:
            mined.add(sorted(set(range(cells)) - mined - kept)[stream.below(vacant)])
    return (
        {row * cols + col for i, (row, col) in enumerate(links) if i in mined} if links else mined
    )


def count(rows, cols, mined, links=None):
    def code(row, col):
        if links and (row, col) not in links:
            return VOID
        if row * cols + col in mined:
            return MINE
        return sum(
            y * cols + x in mined
            for y, x in (links[row, col] if links else neighbors(rows, cols, row, col))
        )

    return [[code(row, col) for col in range(cols)] for row in range(rows)]


def metrics(board, around=None):
    """(3BV, openings, islands)."""
    rows, cols = len(board), len(board[0])
    around = around or (lambda row, col: neighbors(rows, cols, row, col))
    codes = {(row, col): board[row][col] for row in range(rows) for col in range(cols)}

    def groups(cells):
        count = 0
        while cells:
            count, reached = count + 1, [cells.pop()]
            while reached:
                touching = cells.intersection(around(*reached.pop()))
                cells -= touching
                reached += touching
        return count

    zeros = {cell for cell, code in codes.items() if code == 0}
    numbers = {cell for cell, code in codes.items() if code in OPEN_AND_SAFE} - zeros
    lone = {cell for cell in numbers if zeros.isdisjoint(around(*cell))}
    openings = groups(zeros)
    return openings + len(lone), openings, groups(lone)


def board(rows, cols, mines, seed, index=0, start=None, first_click="safe", links=None):
    return count(
        rows, cols, place(rows, cols, mines, Stream(seed, index), start, first_click, links), links
    )


class Game:
    """Keeps a whole copy of itself for each move, and scans for the end."""

    def __init__(
        self,
        rows,
        cols,
        mines,
        seed,
        index,
        first_click,
        rule,
        fixed_board=None,
        links=None,
        lives=1,
        start=None,
    ):
        self.rows, self.cols, self.mines, self.first_click = rows, cols, mines, first_click
        self.seed, self.index, self.rule = seed, index, rule
        self.board = self.fixed_board = fixed_board
        self.links, self.lives = links or classic(rows, cols), lives
        self.start = start
        self.view = self.blank()
        self.begin()

    def begin(self):
        if self.start:
            self._reveal(self.start)
        self.forget()

    def blank(self):
        cells = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        return {cell: HIDDEN if cell in self.links else VOID for cell in cells}

    @property
    def lives_left(self):
        return max(0, self.lives - sum(code == MINE for code in self.view.values()))

    @property
    def mines_left(self):
        survived = self.lives - max(1, self.lives_left)
        return self.mines - survived - sum(code == FLAG for code in self.view.values())

    def redeal(self, board):
        self.board, self.fixed_board = board, self.fixed_board and board
        self.past = [(view, laid and board) for view, laid in self.past]

    def forget(self):
        self.start_view, self.moves, self.past = dict(self.view), [], []

    @property
    def safe_left(self):
        opened = sum(code in OPEN_AND_SAFE for code in self.view.values())
        return len(self.links) - self.mines - opened

    @property
    def status(self):
        return LOST if not self.lives_left else PLAYING if self.safe_left else WON

    def around(self, cell):
        return self.links.get(cell, [])[:]

    def play(self, kind, cell):
        before = (dict(self.view), self.board)
        if self.status == PLAYING:
            getattr(self, f"_{kind}")(cell)
        if self.view != before[0]:
            self.moves.append((kind, *cell))
            self.past.append(before)

    def apply(self, kind, cell):
        """(effect, waves)."""
        if refusal := self._refusal(kind, cell):
            return refusal, []
        before = dict(self.view)
        self.play(kind, cell)
        unlisted = {one for one in before if self.view[one] != before[one]}
        if kind == "flag":
            effect = "flagged" if self.view[cell] == FLAG else "unflagged"
        else:
            effect = "hit_mine" if any(self.view[one] == MINE for one in unlisted) else "opened"
        waves, wave = [], {cell}
        if kind == "chord":
            wave = {one for one in self.around(cell) if before[one] == HIDDEN}
        while wave:
            waves.append([(*one, self.view[one]) for one in sorted(wave)])
            unlisted -= wave
            beside = {other for one in wave if self.view[one] == 0 for other in self.around(one)}
            wave = set(unlisted) if self.rule == "local" else unlisted & beside
        return effect, waves

    def _refusal(self, kind, cell):
        shown, around = self.view[cell], [self.view[one] for one in self.around(cell)]
        reasons = {
            "game_over": self.status != PLAYING,
            "hole": shown == VOID,
            "already_open": kind != "chord" and shown not in (HIDDEN, FLAG),
            "under_flag": kind == "reveal" and shown == FLAG,
            "not_a_number": kind == "chord" and shown >= MINE,
            "wrong_flag_count": kind == "chord"
            and shown != around.count(FLAG) + around.count(MINE),
            "nothing_to_open": kind == "chord" and HIDDEN not in around,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    def _open(self, cells):
        while cells:
            row, col = cell = cells.pop()
            if self.view[cell] == HIDDEN:
                self.view[cell] = self.board[row][col]
                if self.view[cell] == 0 and self.rule == "cascade":
                    cells += self.around(cell)

    def _flag(self, cell):
        self.view[cell] = {HIDDEN: FLAG, FLAG: HIDDEN}.get(self.view[cell], self.view[cell])

    def _chord(self, cell):
        if self.view[cell] == sum(self.view[other] in (FLAG, MINE) for other in self.around(cell)):
            self._open(self.around(cell))

    def _reveal(self, cell):
        if self.view[cell] != HIDDEN:
            return
        size = (self.rows, self.cols, self.mines)
        self.board = self.board or board(
            *size, self.seed, self.index, cell, self.first_click, self.links
        )
        self._open([cell])
        if self.rule == "local" and self.view[cell] == 0:
            self._open(self.around(cell))
        elif self.rule == "local" and self.view[cell] != MINE:
            row, col = cell
            corner = mix(Stream(self.seed, self.index).c + (row * self.cols + col + 1) * GOLDEN)
            y, x = [(row + i, col + j) for i in (-1, 1) for j in (-1, 1)][corner >> 62]
            three = {(y, x), (y, col), (row, x)} & set(self.view)
            self._open([(i, j) for i, j in three if self.board[i][j] != MINE])

    def undo(self):
        if not self.moves:
            return False
        self.moves.pop()
        self.view, self.board = self.past.pop()
        if not self.fixed_board and set(self.view.values()) <= {HIDDEN, FLAG, VOID}:
            self.board = None
        return True

    def reset(self, seed, index):
        following = (self.index + (not self.fixed_board)) % WORD
        self.index = index if index is not None else following if seed is None else 0
        self.seed = self.seed if seed is None else seed
        self.board = self.fixed_board
        self.view = self.start_view if self.fixed_board else self.blank()
        self.begin()
