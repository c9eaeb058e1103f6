# The compiled part of `Batch`: everything that touches the engine.

cdef extern from "play/batch.h" nogil:
    ctypedef struct msi_stored_slots:
        const uint64_t *indices
        const uint8_t *boards
        const uint8_t *views
        const uint8_t *loaded
        const int32_t *mines
        const int32_t *next_mines

    int msi_batch_from_stored(const ms_options *options, size_t size,
                              const msi_stored_slots *stored, capi.ms_batch **batch)


cdef class BatchOwner:
    """Frees the engine's batch once neither a `Batch` nor its arrays need it."""

    cdef capi.ms_batch *batch
    cdef object geometry

    def __cinit__(self, geometry):
        self.geometry = geometry

    def __dealloc__(self):
        capi.ms_batch_free(self.batch)


cdef cnp.ndarray as_switches(value, str name):
    """Contiguous bools, or None."""
    if value is None:
        return None
    switches = as_integers(value, name)
    if not cnp.PyArray_ISBOOL(switches):
        if ((switches != 0) & (switches != 1)).any():
            raise ValueError(f"{name} must hold only 0 and 1, as `status != 0` does")
        switches = np.asarray(switches != 0)
    return cnp.PyArray_GETCONTIGUOUS(switches)


cdef cnp.ndarray as_actions(cnp.ndarray given):
    if cnp.PyArray_ISBOOL(given):
        raise TypeError("actions must be an array of cell numbers, not of bool")
    return cnp.PyArray_FROM_OTF(given, cnp.NPY_INT64,
                                cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST)


cdef int set_next_mines(capi.ms_batch *batch, const uint8_t *chosen, cnp.ndarray counts,
                        given) except -1:
    """`counts` is what `mine_counts` made of `given`."""
    cdef size_t fault = 0
    code = capi.ms_batch_set_mines(batch, chosen, <int32_t *>bytes_of(counts), len(counts), &fault)
    if code != capi.MS_ERROR_MINES:
        return check(code)
    options = capi.ms_batch_options(batch)
    options.mines = counts[fault if len(counts) > 1 else 0]
    try:
        return refuse_options(msi_flaw_of_game_options(&options), &options, NULL,
                              mines_at(given, fault), None)
    except ValueError as error:
        raise ValueError(f"slot {fault}: {error}") from None


cdef class CompiledBatch(Guarded):
    # `inspect.signature` reads what stands before the dashes.
    """CompiledBatch(size, rows=None, cols=None, mines=None, *, seed=None, index=0, \
first_click="safe", rule="cascade", no_guess=False, threads=1, geometry=None, difficulty=None)
--

The steps and the state of a batch."""

    cdef BatchOwner owner
    cdef capi.ms_batch *batch
    cdef Py_ssize_t size
    cdef object given_threads
    cdef int threads

    def __init__(self, size, rows=None, cols=None, mines=None, *, seed=None, index=0,
                 first_click="safe", rule="cascade", no_guess=False, threads=1, geometry=None,
                 difficulty=None):
        cdef Py_ssize_t games = as_integer(size, "size", 1, PY_SSIZE_T_MAX)
        cdef bint mixed = is_sequence(mines)
        counts = mine_counts(mines, games) if mixed else None
        options = engine_options(Options(rows, cols, 0 if mixed else mines, seed, index,
                                         first_click, rule, no_guess, difficulty,
                                         geometry=geometry))
        cdef BatchOwner owner = BatchOwner(geometry)
        with nogil:
            code = capi.ms_batch_new(&options, games, &owner.batch)
        check(code)
        if mixed:
            set_next_mines(owner.batch, NULL, counts, mines)
            with nogil:
                capi.ms_batch_reseed(owner.batch, options.seed, options.index, NULL)
        self.adopt(owner, threads)

    cdef int adopt(self, BatchOwner owner, threads) except -1:
        cdef int most_threads = as_threads(threads)
        enter(self)
        self.owner, self.batch = owner, owner.batch
        self.size = capi.ms_batch_size(owner.batch)
        self.given_threads, self.threads = threads, most_threads
        leave(self)
        return 0

    cdef inline int take_turn(self) except -1:
        return enter(self) if self.batch else refuse_uninitialised(self)

    def __len__(self):
        return self.size

    cdef int finish_step(self, LongCall call, int code, given, size_t fault) except -1:
        options = capi.ms_batch_options(self.batch)
        if code == capi.MS_ERROR_CELL:
            raise IndexError(f"actions[{fault}] must be from 0 to "
                             f"{options.rows * options.cols - 1}, got {given[fault]}")
        if code != capi.MS_ERROR_TOO_HARD or fault >= <size_t>self.size:
            return call.finish(code)
        cdef int32_t action = given[fault]
        cdef ms_cell start = ms_cell(action // options.cols, action % options.cols)
        options.mines = capi.ms_batch_mines(self.batch)[fault]
        return call.finish_dealing(code, &options, &start, fault)

    def step(self, actions, *, where=None):
        """Reveal one cell in each game. An action is a cell number, `row * cols + col`.

        Return two arrays: how many safe cells each game opened (int32), and its `Status` (uint8).
        Every action is checked before any game moves, and a finished game ignores its action.
        `where` is a bool mask. A slot where it is False does not move, and its action is unchecked.
        """
        given = as_integers(actions, "actions")
        cells, playing = as_actions(given), as_switches(where, "where")
        cdef const uint8_t *chosen = NULL
        cdef size_t fault = 0
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            one_each(cells, "actions", self.size)
            if playing is not None:
                chosen = bytes_of(one_each(playing, "where", self.size))
            opened = new_row(self.size, cnp.NPY_INT32)
            with nogil:
                code = capi.ms_batch_step_where(self.batch, <int64_t *>bytes_of(cells), chosen,
                                                <int32_t *>bytes_of(opened), &fault, &call.host)
            self.finish_step(call, code, given, fault)
            return opened, copied(capi.ms_batch_statuses(self.batch), self.size, cnp.NPY_UINT8)
        finally:
            leave(self)

    def reset(self, mask=None, *, seed=None, mines=None):
        """Start the next game in each slot where `mask` is true, or in all the slots.

        `mines` is one number, or one for each slot. The chosen slots keep it for later games too.
        `seed` starts the whole batch again at index 0, so it cannot be given with a mask.
        """
        if seed is not None:
            if mask is not None:
                raise ValueError("seed starts the whole batch again, so mask must be None")
            return self._reseed(seed, 0, mines)
        switches = as_switches(mask, "mask")
        cdef const uint8_t *chosen = NULL
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            if switches is not None:
                chosen = bytes_of(one_each(switches, "mask", self.size))
            if mines is not None:
                set_next_mines(self.batch, chosen, mine_counts(mines, self.size), mines)
            with nogil:
                capi.ms_batch_reset(self.batch, chosen, &call.host)
        finally:
            leave(self)
        call.finish(capi.MS_OK)

    def _reseed(self, seed, index, mines=None):
        cdef uint64_t key = as_key(seed, "seed"), first = as_key(index, "index")
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            if mines is not None:
                set_next_mines(self.batch, NULL, mine_counts(mines, self.size), mines)
            with nogil:
                capi.ms_batch_reseed(self.batch, key, first, &call.host)
        finally:
            leave(self)
        call.finish(capi.MS_OK)

    def _set_mines(self, mines, mask=None):
        """Set the mines of the chosen slots' later games, and interrupt no game."""
        switches = as_switches(mask, "mask")
        cdef const uint8_t *chosen = NULL
        self.take_turn()
        try:
            if switches is not None:
                chosen = bytes_of(one_each(switches, "mask", self.size))
            set_next_mines(self.batch, chosen, mine_counts(mines, self.size), mines)
        finally:
            leave(self)

    def load(self, boards, views=None, *, slots=None):
        """Put your own positions in the given `slots`, or in all the slots.

        `boards` and `views` are each a stack, or one grid that serves every slot. A board may have
        any number of mines, and flags load as hidden cells. A slot keeps its index, and its next
        reset deals as usual.
        """
        geometry = self.own_geometry()
        cdef Stack mined = board_stack(boards, "boards", geometry)
        cdef Stack shown = None if views is None else view_stack(views, "views", geometry)
        cdef const uint8_t *view_cells = NULL
        cdef const size_t *chosen = NULL
        cdef size_t count, view_count = 0, fault = 0
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            count = self.size
            if slots is not None:
                slots = as_slots(slots, self.size)
                count, chosen = len(slots), <size_t *>bytes_of(slots)
            self.fit(mined, count)
            if shown is not None:
                self.fit(shown, count)
                view_cells, view_count = shown.data(), shown.count
            with nogil:
                code = capi.ms_batch_load(self.batch, count, chosen, mined.data(), mined.count,
                                          view_cells, view_count, &fault, &call.host)
        finally:
            leave(self)
        if code == capi.MS_ERROR_ARGUMENT:
            raise ValueError(f"slots names slot {slots[fault]} twice")
        if code in (capi.MS_ERROR_BOARD, capi.MS_ERROR_VIEW):
            refuse_safe_cells(mined, fault)
            refuse_safe_cells(shown, fault)
        refuse_position(code, mined, shown, fault)
        call.finish(code)

    cdef int fit(self, Stack stack, size_t count) except -1:
        """Checks a stack that is to be loaded, and parts it from the memory that it may replace."""
        live = self.live(capi.ms_batch_views(self.batch))
        grid, given = np.shape(live)[1:], np.shape(stack.cells)
        if given not in (grid, (count, *grid)):
            raise ValueError(f"{stack.name} must have shape {grid} or {(count, *grid)}, "
                             f"got {given}")
        if (np.may_share_memory(stack.cells, live)
                or np.may_share_memory(stack.cells, self.live(capi.ms_batch_boards(self.batch)))):
            stack.cells = stack.cells.copy()
        return 0

    def _game(self, type cls, slot):
        cdef GameOwner owner = GameOwner(self.own_geometry())
        cdef int64_t number = as_natural(slot, "slot")
        self.take_turn()
        code = capi.ms_batch_game(self.batch, <size_t>min(number, self.size), &owner.game)
        leave(self)
        if code == capi.MS_ERROR_ARGUMENT:
            raise IndexError(f"slot must be from 0 to {self.size - 1}, got {shown(slot)}")
        check(code)
        cdef CompiledGame game = cls.__new__(cls)
        game.adopt(owner)
        return game

    def _copy(self):
        """A batch of the same class, without the attributes that a subclass has added."""
        cdef BatchOwner owner = BatchOwner(self.own_geometry())
        self.take_turn()
        with nogil:
            code = capi.ms_batch_copy(self.batch, &owner.batch)
        leave(self)
        check(code)
        cdef CompiledBatch twin = type(self).__new__(type(self))
        twin.adopt(owner, self.given_threads)
        return twin

    cdef object own_geometry(self):
        return self.owner.geometry if self.batch else refuse_uninitialised(self)

    cdef ms_options options(self) except *:
        self.take_turn()
        options = capi.ms_batch_options(self.batch)
        leave(self)
        return options

    cdef cnp.ndarray live(self, const uint8_t *grids):
        options = capi.ms_batch_options(self.batch)
        return live_grids(self.owner, grids, self.size, options.rows, options.cols)

    def _snapshot(self):
        """Return what `_restore` takes, as of one moment."""
        self.take_turn()
        try:
            options = capi.ms_batch_options(self.batch)
            origins = copied(capi.ms_batch_origins(self.batch), self.size, cnp.NPY_UINT8)
            arrays = {
                "indices": copied(capi.ms_batch_indices(self.batch), self.size, cnp.NPY_UINT64),
                "loaded": origins == <int>capi.MS_LOADED,
                "boards": self.live(capi.ms_batch_boards(self.batch)).copy(),
                "views": self.live(capi.ms_batch_views(self.batch)).copy(),
                "present_mines": copied(capi.ms_batch_mines(self.batch), self.size, cnp.NPY_INT32),
                "next_mines": copied(capi.ms_batch_next_mines(self.batch), self.size,
                                     cnp.NPY_INT32),
            }
            return record_of(&options, self.owner.geometry), self.given_threads, arrays
        finally:
            leave(self)

    def _restore(self, record, threads, arrays):
        """Become a stored batch. The arrays have an entry or a grid for each slot.

        Without "present_mines" and "next_mines", every slot deals the record's number.
        """
        options = engine_options(record)
        boards = stack_of(arrays["boards"], "boards", BOARDS, record.geometry, True)
        views = view_stack(arrays["views"], "views", record.geometry)
        cdef size_t size = boards.count
        check_shape(boards, (size, options.rows, options.cols))
        check_shape(views, (size, options.rows, options.cols))
        indices = np.ascontiguousarray(one_each(arrays["indices"], "indices", size), np.uint64)
        loaded = one_each(as_switches(arrays["loaded"], "loaded"), "loaded", size)
        cdef msi_stored_slots stored = msi_stored_slots(
            <uint64_t *>bytes_of(indices), boards.data(), views.data(), bytes_of(loaded), NULL, NULL
        )
        if "present_mines" in arrays:
            present = as_int32(one_each(arrays["present_mines"], "mines", size), "mines")
            later = as_int32(one_each(arrays["next_mines"], "mines", size), "mines")
            stored.mines = <int32_t *>bytes_of(present)
            stored.next_mines = <int32_t *>bytes_of(later)
        cdef BatchOwner owner = BatchOwner(record.geometry)
        check(msi_batch_from_stored(&options, size, &stored, &owner.batch))
        self.adopt(owner, threads)

    @property
    def views(self):
        """What each player sees, as a live, read-only array of shape (size, rows, cols)."""
        self.take_turn()
        try:
            views = self.live(capi.ms_batch_views(self.batch))
            rule = capi.ms_batch_options(self.batch).rule
            return ruled(views, self.owner.geometry, rule == capi.MS_RULE_LOCAL)
        finally:
            leave(self)

    @property
    def boards(self):
        """The boards, as a live array. A board that is not yet dealt is all `HIDDEN`."""
        self.take_turn()
        try:
            return ruled(self.live(capi.ms_batch_boards(self.batch)), self.owner.geometry)
        finally:
            leave(self)

    @property
    def status(self):
        """Each game's `Status`, as a uint8 snapshot."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_statuses(self.batch), self.size, cnp.NPY_UINT8)
        finally:
            leave(self)

    @property
    def indices(self):
        """Each game's index, as a uint64 snapshot."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_indices(self.batch), self.size, cnp.NPY_UINT64)
        finally:
            leave(self)

    @property
    def seed(self):
        """The seed, given or drawn."""
        return self.options().seed

    @property
    def rows(self):
        """The boards' height."""
        return self.options().rows

    @property
    def cols(self):
        """The boards' width."""
        return self.options().cols

    @property
    def geometry(self):
        """The geometry, or None for the classic board."""
        return self.own_geometry()

    @property
    def mines(self):
        """Each game's number of mines, as an int32 snapshot."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_mines(self.batch), self.size, cnp.NPY_INT32)
        finally:
            leave(self)

    @property
    def _next_mines(self):
        """The number of mines in each slot's later games, as int32."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_next_mines(self.batch), self.size, cnp.NPY_INT32)
        finally:
            leave(self)

    @property
    def safe_left(self):
        """How many safe cells each game has still to open, as an int32 snapshot."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_safe_left(self.batch), self.size, cnp.NPY_INT32)
        finally:
            leave(self)


cdef cnp.ndarray as_slots(value, Py_ssize_t size):
    """Slot numbers, or a bool mask of them, as our own array of numbers."""
    slots = as_integers(value, "slots")
    if cnp.PyArray_ISBOOL(slots):
        return np.flatnonzero(one_each(slots, "slots", size))
    if slots.ndim != 1:
        raise ValueError(f"slots must be a list of slots, got shape {np.shape(slots)}")
    if slots.size and not 0 <= slots.min() <= int(slots.max()) < size:
        wrong = slots.min() if slots.min() < 0 else slots.max()
        raise IndexError(f"slots must be from 0 to {size - 1}, got {wrong}")
    return slots.astype(np.intp, order="C")


cdef int refuse_safe_cells(Stack stack, size_t index) except -1:
    """Raises if one grid of a stack that a batch has refused holds SAFE."""
    if stack is None:
        return 0
    grid = stack.cells[index] if stack.many else stack.cells
    found = np.argwhere(grid == <int>capi.MS_SAFE).tolist()
    if found:
        name = f"{stack.name}[{index}]" if stack.many else stack.name
        raise ValueError(f"{name} has SAFE (13) at {tuple(found[0])}, which batches and "
                         "environments do not take: play it with Game.from_board")
    return 0
