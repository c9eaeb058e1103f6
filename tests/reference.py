"""The rules and the order of draws in plain Python, written from docs/rules.md."""

MINE, HIDDEN, FLAG = 9, 10, 11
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


def protected(rows, cols, start, first_click):
    if start is None or first_click == "any":
        return set()
    around = neighbors(rows, cols, *start) if first_click == "opening" else []
    return {row * cols + col for row, col in [start, *around]}


def place(rows, cols, mines, stream, start=None, first_click="safe"):
    """The set of mined cell numbers."""
    cells = rows * cols
    picks, picked = min(mines, cells - mines), set()
    for card in range(cells - picks, cells, 2):
        drawn = stream.pair(card + 1, card + 2) if card + 1 < cells else [stream.below(cells)]
        for offset, cell in enumerate(drawn):
            picked.add(card + offset if cell in picked else cell)
    mined = picked if picks == mines else set(range(cells)) - picked
    kept = protected(rows, cols, start, first_click)
    mined -= kept
    while len(mined) < mines:
        vacant = cells - len(mined) - len(kept)
        if vacant > cells // 16:
            mined |= {stream.below(cells)} - kept
        else:
            mined.add(sorted(set(range(cells)) - mined - kept)[stream.below(vacant)])
    return mined


def count(rows, cols, mined):
    def code(row, col):
        if row * cols + col in mined:
            return MINE
        return sum(y * cols + x in mined for y, x in neighbors(rows, cols, row, col))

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
    lone = {c for c, code in codes.items() if 0 < code < MINE and zeros.isdisjoint(around(*c))}
    openings = groups(zeros)
    return openings + len(lone), openings, groups(lone)


def board(rows, cols, mines, seed, index=0, start=None, first_click="safe"):
    return count(rows, cols, place(rows, cols, mines, Stream(seed, index), start, first_click))


class Game:
    """Keeps a whole copy of itself for each move, and scans for the end."""

    def __init__(self, rows, cols, mines, seed, index, first_click, rule, fixed_board=None):
        self.rows, self.cols, self.mines, self.first_click = rows, cols, mines, first_click
        self.seed, self.index, self.rule = seed, index, rule
        self.board = self.fixed_board = fixed_board
        self.view = {(row, col): HIDDEN for row in range(rows) for col in range(cols)}
        self.forget()

    def forget(self):
        self.start_view, self.moves, self.past = dict(self.view), [], []

    @property
    def safe_left(self):
        return len(self.view) - self.mines - sum(code < MINE for code in self.view.values())

    @property
    def status(self):
        return LOST if MINE in self.view.values() else PLAYING if self.safe_left else WON

    def around(self, cell):
        return neighbors(self.rows, self.cols, *cell)

    def play(self, kind, cell):
        before = (dict(self.view), self.board)
        if self.status == PLAYING:
            getattr(self, f"_{kind}")(cell)
        if self.view != before[0]:
            self.moves.append((kind, *cell))
            self.past.append(before)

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
        if self.view[cell] == sum(self.view[other] == FLAG for other in self.around(cell)):
            self._open(self.around(cell))

    def _reveal(self, cell):
        if self.view[cell] != HIDDEN:
            return
        size = (self.rows, self.cols, self.mines)
        self.board = self.board or board(*size, self.seed, self.index, cell, self.first_click)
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
        return True

    def reset(self, seed, index):
        following = (self.index + (not self.fixed_board)) % WORD
        self.index = index if index is not None else following if seed is None else 0
        self.seed = self.seed if seed is None else seed
        self.board = self.fixed_board
        self.view = self.start_view if self.fixed_board else dict.fromkeys(self.view, HIDDEN)
        self.forget()
