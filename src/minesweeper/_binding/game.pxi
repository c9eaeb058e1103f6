# The compiled part of `Game`: everything that touches the engine.

cdef extern from "base/codes.h" nogil:
    bint msi_is_open_safe(uint8_t code)


from cpython.object cimport PyTypeObject


cdef extern from "Python.h":
    ctypedef struct PyMethodDescrObject:
        void *d_method

    object PyDescr_NewMethod(PyTypeObject *owner, void *method)

cdef tuple STATUSES = tuple(Status)

ctypedef int32_t (*Opener)(capi.ms_game *, int32_t, int32_t, const capi.ms_host *) noexcept nogil


cdef class GameOwner:
    """Frees the engine's game once neither a `Game` nor its view needs it."""

    cdef capi.ms_game *game
    cdef capi.ms_adviser *adviser  # NULL until the game is asked for advice
    cdef object geometry

    def __cinit__(self, geometry):
        self.geometry = geometry

    def __dealloc__(self):
        capi.ms_adviser_free(self.adviser)
        capi.ms_game_free(self.game)


cdef class CompiledGame(Guarded):
    # `inspect.signature` reads what stands before the dashes.
    """CompiledGame(rows=None, cols=None, mines=None, *, seed=None, index=0, first_click="safe", \
rule="cascade", no_guess=False, geometry=None, lives=1, difficulty=None, start=None)
--

The moves and the state of a game."""

    cdef GameOwner owner
    cdef capi.ms_game *game
    cdef object live_view
    cdef bint moves_are_short
    cdef readonly int32_t rows
    """The board's height."""
    cdef readonly int32_t cols
    """The board's width."""

    def __init__(self, rows=None, cols=None, mines=None, *, seed=None, index=0,
                 first_click="safe", rule="cascade", no_guess=False, geometry=None, lives=1,
                 difficulty=None, start=None):
        cdef ms_cell cell
        options = game_options(rows, cols, mines, seed, index, first_click, rule, no_guess,
                               difficulty, lives, geometry, start, &cell)
        cdef GameOwner owner = GameOwner(geometry)
        if start is None:
            check(capi.ms_game_new(&options, &owner.game))
        else:
            call = long_call()
            with nogil:
                code = capi.ms_game_new_at(&options, &cell, &owner.game, &call.host)
            call.finish_dealing(code, &options, &cell)
        self.adopt(owner)

    cdef int adopt(self, GameOwner owner) except -1:
        options = capi.ms_game_options(owner.game)
        enter(self)
        self.owner, self.game, self.live_view = owner, owner.game, None
        self.rows, self.cols = options.rows, options.cols
        self.moves_are_short = (self.rows * self.cols <= SHORT_CALL_CELLS
                                and not msi_is_puzzle(&options))
        leave(self)
        return 0

    cdef inline int take_turn(self) except -1:
        return enter(self) if self.game else refuse_uninitialised(self)

    cdef capi.ms_options options(self) except *:
        self.take_turn()
        options = capi.ms_game_options(self.game)
        leave(self)
        return options

    cdef object own_geometry(self):
        return self.owner.geometry if self.game else refuse_uninitialised(self)

    cdef object copied(self, const uint8_t *cells):
        return copied_grid(cells, self.rows, self.cols)

    cdef capi.ms_adviser *adviser(self) except NULL:
        if self.owner.adviser == NULL:
            check(capi.ms_adviser_new(self.game, &self.owner.adviser))
        return self.owner.adviser

    @classmethod
    def from_board(cls, board, *, view=None, rule=None, seed=None, geometry=None, lives=1):
        """Return a game on a given board or bool mask. It starts from `view`, if you give one.

        The first click is not protected. By default the rule is "cascade", or "local" if the view
        remembers that rule. `seed` matters only to the local rule. `reset` plays the same board
        again.
        """
        if rule is None:
            rule = "local" if has_local_rule(view) else "cascade"
        geometry = geometry_for(geometry, board, view)
        boards = board_stack(board, "board", geometry, False)
        record = Options(boards.grid.rows, boards.grid.cols, 0, seed, first_click="any", rule=rule,
                         lives=lives, geometry=geometry)
        cdef CompiledGame game = cls.__new__(cls)
        game.adopt(game_in_position(record, None, True, boards.given, view))
        return game

    cdef inline int32_t open(self, Opener opener, row, col) except -1:
        cdef int32_t y = as_coordinate(row, "row", self.rows)
        cdef int32_t x = as_coordinate(col, "col", self.cols)
        if not self.moves_are_short:
            return self.open_slowly(opener, y, x)
        enter_briefly(self)
        opened = opener(self.game, y, x, NULL)
        leave(self)
        return check(opened)

    cdef int32_t open_slowly(self, Opener opener, int32_t row, int32_t col) except -1:
        cdef LongCall call = long_call()
        self.take_turn()
        with nogil:
            opened = opener(self.game, row, col, &call.host)
        options = capi.ms_game_options(self.game)
        leave(self)
        cdef ms_cell start = ms_cell(row, col)
        return call.finish_dealing(opened, &options, &start)

    def reveal(self, row, col):
        """Open a cell, and return how many safe cells that opened."""
        return self.open(capi.ms_game_reveal, row, col)

    def chord(self, row, col):
        """Open the hidden neighbours of a number that has as many flags around it as it shows.

        Return how many safe cells that opened. If a flag is wrong, the chord opens a mine.
        """
        return self.open(capi.ms_game_chord, row, col)

    def flag(self, row, col, on=None):
        """Toggle a flag, or set it to `on`. Return whether the cell has a flag afterwards."""
        cdef int32_t y = as_coordinate(row, "row", self.rows)
        cdef int32_t x = as_coordinate(col, "col", self.cols)
        cdef bint wanted = on is not None and as_switch(on, "on")
        self.take_turn()
        if on is None:
            flagged = capi.ms_game_toggle_flag(self.game, y, x)
        else:
            flagged = capi.ms_game_set_flag(self.game, y, x, wanted)
        leave(self)
        return check(flagged) == 1

    def apply(self, move):
        """Make a move, given as (kind, row, col), and return what it did as a `MoveResult`.

        `kind` is "reveal", "flag" (which toggles) or "chord", as in `moves`.
        """
        if not self.game:
            refuse_uninitialised(self)
        cdef capi.ms_move wanted = as_move(move, self.rows, self.cols)
        self.take_turn()
        try:
            if self.moves_are_short:
                effect = check(capi.ms_game_apply(self.game, wanted, NULL))
            else:
                effect = apply_slowly(self.game, wanted)
            return result_of_move(self.game, effect)
        finally:
            leave(self)

    def undo(self):
        """Take back the last move, even after the end. Return False if there is none.

        Undoing the reveal that laid the mines removes them again.
        """
        self.take_turn()
        cdef bint undone = capi.ms_game_undo(self.game)
        leave(self)
        return undone

    def reset(self, *, seed=None, index=None):
        """Start a new game on the board of the next index, or of `index`.

        A new `seed` starts at index 0. A game made by `from_board` starts again on the same board.
        A game with a `start` deals at once. If that deal fails, the game stays as it was.
        """
        cdef uint64_t new_seed = 0 if seed is None else as_key(seed, "seed")
        cdef uint64_t new_index = 0 if index is None else as_key(index, "index")
        self.take_turn()
        try:
            if seed is None:
                new_seed = capi.ms_game_options(self.game).seed
                if index is None:
                    new_index = msi_game_next_index(self.game)
            restart(self.game, new_seed, new_index)
        finally:
            leave(self)

    def redeal(self, board):
        """Move the mines in the middle of a game.

        The new board must have the same number of mines, and agree with every open cell. This is
        not a move, so `undo` keeps the new board. It is refused before the mines are laid, after
        the end, and under the local rule.
        """
        geometry = self.own_geometry()
        boards = board_stack(board, "board", geometry, False)
        cdef Stack views = None
        self.take_turn()
        try:
            check_shape(boards, (self.rows, self.cols))
            code = capi.ms_game_redeal(self.game, boards.data())
            if code == capi.MS_ERROR_VIEW:
                views = view_stack(self.copied(capi.ms_game_view(self.game)), "view", geometry)
        finally:
            leave(self)
        if code == capi.MS_ERROR_ARGUMENT:
            raise ValueError("redeal needs a game in progress: the mines must be laid, the game "
                             "must not have ended, and the rule must not be 'local'")
        refuse_position(code, boards, views, 0, "as many mines as the game")
        check(code)

    def hint(self):
        """Return the best cell to open as a `Hint`, or None if there is nothing to open.

        A protected first click has risk 0. A guess is the same as that of `minesweeper.hint`, but
        among several safe cells the two may choose differently. The game remembers what it has
        deduced, so most hints are about as quick as a move.
        """
        self.take_turn()
        try:
            return advised_hint(self.adviser())
        finally:
            leave(self)

    def probabilities(self):
        """Return each cell's risk, as `minesweeper.probabilities` does.

        Before a protected first click, every risk is 0. Under the local rule it is a ValueError.
        """
        self.take_turn()
        try:
            return advised_risks(self.adviser(), capi.ms_game_options(self.game))
        finally:
            leave(self)

    def explain(self, *, cells=None):
        """Return the steps that prove a cell safe, or that decide `cells`.

        This is `minesweeper.explain` for the game's own view and total.
        """
        self.take_turn()
        try:
            return advised_steps(self.adviser(), self.copied(capi.ms_game_view(self.game)), cells)
        finally:
            leave(self)

    def review(self):
        """Return a `Judgement` for each of `moves`, on the view that the player had before it.

        A protected first click is proven, and a chord is judged as its riskiest cell. A flag gives
        None, and so does a position past the solver's work limit. Under the local rule it raises
        a ValueError.

        >>> game = ms.Game(9, 9, 10, seed=1)
        >>> opened = game.reveal(4, 4)
        >>> [judgement.verdict for judgement in game.review()]
        [<Verdict.PROVEN: 0>]
        """
        self.take_turn()
        try:
            return review_of(self.game)
        finally:
            leave(self)

    def _copy(self, type cls, history):
        """A game of class `cls`, without the attributes that a subclass has added."""
        cdef bint with_history = as_switch(history, "history")
        cdef GameOwner owner = GameOwner(None)
        self.take_turn()
        owner.geometry = self.owner.geometry
        code = capi.ms_game_copy(self.game, with_history, &owner.game)
        leave(self)
        check(code)
        cdef CompiledGame game = cls.__new__(cls)
        game.adopt(owner)
        return game

    def _snapshot(self):
        """Return what `_restore` takes, as of one moment."""
        self.take_turn()
        try:
            options = capi.ms_game_options(self.game)
            return (
                record_of(&options, self.owner.geometry),
                start_of(self.game),
                capi.ms_game_has_fixed_board(self.game),
                self.copied(capi.ms_game_board(self.game)),
                self.copied(capi.ms_game_start_view(self.game)),
                moves_of(self.game),
                self.copied(capi.ms_game_view(self.game)),
            )
        finally:
            leave(self)

    def _restore(self, record, start, fixed_board, board, start_view, list moves, view):
        """Become a stored game, if its moves lead from its start view to its view."""
        cdef bint fixed = as_switch(fixed_board, "fixed_board")
        owner = game_in_position(record, start, fixed, board, start_view)
        options = capi.ms_game_options(owner.game)
        replay(owner.game, moves)
        reached = copied_grid(capi.ms_game_view(owner.game), options.rows, options.cols)
        if not np.array_equal(reached, view):
            raise ValueError("its moves do not lead to its view")
        if options.mines != record.mines:
            raise ValueError(f"board has {options.mines} mines, but mines is {record.mines}")
        self.adopt(owner)

    @property
    def view(self):
        """What the player sees, as a live array: it is read-only, and changes with the game."""
        self.take_turn()
        try:
            if self.live_view is None:
                view = live_grids(self.owner, capi.ms_game_view(self.game), ONE_GRID, self.rows,
                                  self.cols)
                rule = capi.ms_game_options(self.game).rule
                self.live_view = ruled(view, self.owner.geometry, rule == capi.MS_RULE_LOCAL)
            return self.live_view
        finally:
            leave(self)

    @property
    def board(self):
        """A copy of the board, or None until the mines are laid."""
        self.take_turn()
        try:
            return ruled(self.copied(capi.ms_game_board(self.game)), self.owner.geometry)
        finally:
            leave(self)

    @property
    def changed(self):
        """The (row, col) of each cell that the last call changed: a sorted (n, 2) array."""
        cdef cnp.npy_intp[2] shape = [0, 2]
        cdef cnp.ndarray cells
        self.take_turn()
        try:
            shape[0] = capi.ms_game_changed(self.game, NULL, 0)
            cells = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, 0)
            capi.ms_game_changed(self.game, <capi.ms_cell *>cnp.PyArray_DATA(cells), shape[0])
        finally:
            leave(self)
        return cnp.PyArray_Cast(cells, cnp.NPY_INTP)

    @property
    def moves(self):
        """The moves that changed something, oldest first, each as (kind, row, col)."""
        self.take_turn()
        try:
            return moves_of(self.game)
        finally:
            leave(self)

    @property
    def status(self):
        """`Status.PLAYING`, `WON` or `LOST`."""
        self.take_turn()
        status = capi.ms_game_status(self.game)
        leave(self)
        return STATUSES[status]

    @property
    def mines_left(self):
        """The number of mines, minus the flags and the mines survived. It may be negative."""
        self.take_turn()
        left = capi.ms_game_mines_left(self.game)
        leave(self)
        return left

    @property
    def safe_left(self):
        """How many safe cells are still to be opened."""
        self.take_turn()
        left = capi.ms_game_safe_left(self.game)
        leave(self)
        return left

    @property
    def mines(self):
        """The number of mines."""
        return self.options().mines

    @property
    def seed(self):
        """The seed, given or drawn."""
        return self.options().seed

    @property
    def index(self):
        """Which of the seed's boards this is."""
        return self.options().index

    @property
    def start_cell(self):
        """The (row, col) that the game opens on each new board, or None."""
        self.take_turn()
        try:
            return start_of(self.game)
        finally:
            leave(self)

    @property
    def first_click(self):
        """How the first reveal is protected: "any", "safe" or "opening"."""
        return FIRST_CLICKS[self.options().first_click]

    @property
    def rule(self):
        """How a reveal spreads: "cascade", "local" or "single"."""
        return RULES[self.options().rule]

    @property
    def no_guess(self):
        """Whether the game deals only boards that need no guess."""
        return self.options().no_guess

    @property
    def difficulty(self):
        """The grade of the boards that it deals, or their range, or None."""
        options = self.options()
        return difficulty_of(&options)

    @property
    def geometry(self):
        """The geometry, or None for the classic board."""
        return self.own_geometry()

    @property
    def lives(self):
        """How many lives the player starts with."""
        options = self.options()
        return msi_lives(&options)

    @property
    def lives_left(self):
        """How many lives remain. Each open mine has cost one."""
        self.take_turn()
        left = capi.ms_game_lives_left(self.game)
        leave(self)
        return left


def claim_moves(type subclass):
    """Make the moves the subclass's own. CPython's quickest call needs the very type that owns the
    method, and a move that is merely inherited measures a fifth slower."""
    for name in (*MOVE_KINDS, "apply"):
        inherited = vars(CompiledGame)[name]
        method = (<PyMethodDescrObject *>inherited).d_method
        setattr(subclass, name, PyDescr_NewMethod(<PyTypeObject *>subclass, method))


cdef GameOwner game_in_position(record, start, bint fixed, board, view):
    """A game with no moves yet. Without a board its mines are not laid."""
    cdef ms_cell cell
    options = engine_options(record, start, &cell)
    cdef const ms_cell *start_cell = NULL if start is None else &cell
    shape = (options.rows, options.cols)
    cdef Stack boards = None, views = None
    cdef const uint8_t *board_cells = NULL
    cdef const uint8_t *view_cells = NULL
    if board is not None:
        boards = board_stack(board, "board", record.geometry, False)
        check_shape(boards, shape)
        board_cells = boards.data()
    if view is not None:
        views = view_stack(view, "view", record.geometry, False)
        check_shape(views, shape)
        view_cells = views.data()
    if start is not None:
        if fixed or board is None:
            raise ValueError("start needs a board that was dealt")
        if view is None or not msi_is_open_safe(view_cells[cell.row * options.cols + cell.col]):
            raise ValueError("start must be open and safe in start_view")
    cdef GameOwner owner = GameOwner(record.geometry)
    with nogil:
        if fixed:
            code = capi.ms_game_from_board(&options, board_cells, view_cells, &owner.game)
        else:
            code = capi.ms_game_resume_at(&options, start_cell, board_cells, view_cells,
                                          &owner.game)
    if boards is not None:
        wanted = "at least one safe cell" if fixed else "as many mines as the game"
        refuse_position(code, boards, views, 0, wanted)
    check(code)
    return owner
