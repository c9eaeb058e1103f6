# The compiled part of `Batch`: everything that touches the engine.

cdef class BatchOwner:
    """Frees the engine's batch once neither a `Batch` nor its arrays need it."""

    cdef capi.ms_batch *batch

    def __dealloc__(self):
        capi.ms_batch_free(self.batch)


cdef cnp.ndarray one_each(value, str name, Py_ssize_t size):
    cdef cnp.ndarray array = as_integers(value, name)
    if array.ndim != 1 or array.shape[0] != size:
        raise ValueError(f"{name} must have shape ({size},), got {np.shape(array)}")
    return array


cdef cnp.ndarray copied(const void *items, cnp.npy_intp size, int dtype):
    cdef cnp.ndarray array = cnp.PyArray_EMPTY(1, &size, dtype, 0)
    memcpy(bytes_of(array), items, cnp.PyArray_NBYTES(array))
    return array


cdef class CompiledBatch(Guarded):
    """The steps and the state of a batch."""

    cdef BatchOwner owner
    cdef capi.ms_batch *batch
    cdef Py_ssize_t size
    cdef object given_threads
    cdef int threads

    def __init__(self, size, rows=None, cols=None, mines=None, *, seed=None, index=0,
                 first_click="safe", rule="cascade", no_guess=False, threads=1):
        cdef capi.ms_options options
        cdef Py_ssize_t games = as_integer(size, "size", 1, PY_SSIZE_T_MAX)
        read_game_options(&options, rows, cols, mines, seed, index, first_click, rule, no_guess)
        cdef BatchOwner owner = BatchOwner()
        with nogil:
            code = capi.ms_batch_new(&options, games, &owner.batch)
        check(code)
        self.adopt(owner, games, threads)

    cdef int adopt(self, BatchOwner owner, Py_ssize_t size, threads) except -1:
        cdef int most_threads = as_threads(threads)
        enter(self)
        self.owner, self.batch, self.size = owner, owner.batch, size
        self.given_threads, self.threads = threads, most_threads
        leave(self)
        return 0

    cdef inline int take_turn(self) except -1:
        return enter(self) if self.batch else refuse_uninitialised(self)

    def __len__(self):
        return self.size

    def step(self, actions):
        """Reveal cell `row * cols + col` in each game; a finished game ignores its action.

        Return how many safe cells each opened (int32), and each one's status (uint8).
        """
        given = as_integers(actions, "actions")
        if cnp.PyArray_ISBOOL(given):
            raise TypeError("actions must be an array of cell numbers, not of bool")
        cdef cnp.ndarray cells = cnp.PyArray_FROM_OTF(
            given, cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST)
        cdef cnp.ndarray opened
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            one_each(cells, "actions", self.size)
            opened = cnp.PyArray_EMPTY(1, cells.shape, cnp.NPY_INT32, 0)
            with nogil:
                code = capi.ms_batch_step(self.batch, <int64_t *>bytes_of(cells),
                                          <int32_t *>bytes_of(opened), &call.host)
            if code == capi.MS_ERROR_CELL:
                options = capi.ms_batch_options(self.batch)
                last = options.rows * options.cols - 1
                slot = ((cells < 0) | (cells > last)).argmax()
                raise IndexError(f"actions[{slot}] must be from 0 to {last}, got {given[slot]}")
            call.finish_dealing(code)
            return opened, copied(capi.ms_batch_statuses(self.batch), self.size, cnp.NPY_UINT8)
        finally:
            leave(self)

    def reset(self, mask=None, *, seed=None):
        """Start the next game in each slot where `mask` is true, or in all.

        A seed takes no mask: it starts the whole batch again, at index 0.
        """
        cdef bint reseed = seed is not None
        cdef uint64_t new_seed = as_key(seed, "seed") if reseed else 0
        cdef const uint8_t *chosen = NULL
        if mask is not None:
            if reseed:
                raise ValueError("seed starts the whole batch again, so mask must be None")
            mask = as_integers(mask, "mask")
            if not cnp.PyArray_ISBOOL(mask):
                if ((mask != 0) & (mask != 1)).any():
                    raise ValueError("mask must hold only 0 and 1, as `status != 0` does")
                mask = np.asarray(mask != 0)
            mask = cnp.PyArray_GETCONTIGUOUS(mask)
            chosen = bytes_of(mask)
        cdef LongCall call = long_call(self.threads)
        self.take_turn()
        try:
            if mask is not None:
                one_each(mask, "mask", self.size)
            with nogil:
                if reseed:
                    capi.ms_batch_reseed(self.batch, new_seed, 0, &call.host)
                else:
                    capi.ms_batch_reset(self.batch, chosen, &call.host)
        finally:
            leave(self)
        call.finish(capi.MS_OK)

    cdef cnp.ndarray live(self, const uint8_t *grids):
        options = capi.ms_batch_options(self.batch)
        return live_grids(self.owner, grids, self.size, options.rows, options.cols)

    def _snapshot(self):
        """The keyword arguments of `_resume`, as of one moment."""
        self.take_turn()
        try:
            options = capi.ms_batch_options(self.batch)
            return {
                "mines": options.mines,
                "seed": options.seed,
                "first_click": FIRST_CLICKS[options.first_click],
                "rule": RULES[options.rule],
                "no_guess": options.no_guess,
                "threads": self.given_threads,
                "indices": copied(capi.ms_batch_indices(self.batch), self.size, cnp.NPY_UINT64),
                "boards": self.live(capi.ms_batch_boards(self.batch)).copy(),
                "views": self.live(capi.ms_batch_views(self.batch)).copy(),
            }
        finally:
            leave(self)

    def _resume(self, *, mines, seed, first_click, rule, no_guess, threads, indices, boards,
                views):
        """Become the stored batch."""
        boards = as_grids(boards, "boards", capi.MS_HIDDEN, True)
        views = as_grids(views, "views", capi.MS_HIDDEN, True)
        size, rows, cols = boards.shape
        if views.shape != boards.shape:
            raise ValueError(f"views must have shape {boards.shape}, got {views.shape}")
        indices = np.ascontiguousarray(one_each(indices, "indices", size), np.uint64)
        cdef capi.ms_options options
        read_game_options(&options, rows, cols, mines, seed, 0, first_click, rule, no_guess)
        cdef BatchOwner owner = BatchOwner()
        check(capi.ms_batch_resume(&options, size, <uint64_t *>bytes_of(indices),
                                   bytes_of(boards), bytes_of(views), &owner.batch))
        self.adopt(owner, size, threads)

    @property
    def views(self):
        """What each player sees: a read-only (size, rows, cols) array that follows the games."""
        self.take_turn()
        try:
            return self.live(capi.ms_batch_views(self.batch))
        finally:
            leave(self)

    @property
    def boards(self):
        """The boards, live like `views`. One that is not yet dealt is all `HIDDEN`."""
        self.take_turn()
        try:
            return self.live(capi.ms_batch_boards(self.batch))
        finally:
            leave(self)

    @property
    def status(self):
        """Each game's `Status`, as uint8."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_statuses(self.batch), self.size, cnp.NPY_UINT8)
        finally:
            leave(self)

    @property
    def indices(self):
        """Each game's index, as uint64."""
        self.take_turn()
        try:
            return copied(capi.ms_batch_indices(self.batch), self.size, cnp.NPY_UINT64)
        finally:
            leave(self)

    @property
    def seed(self):
        """The seed, given or drawn."""
        self.take_turn()
        seed = capi.ms_batch_options(self.batch).seed
        leave(self)
        return seed
