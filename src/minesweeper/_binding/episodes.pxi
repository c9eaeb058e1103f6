# The compiled part of the environments: their arrays, and their step.

cdef extern from "play/episodes.h" nogil:
    ctypedef enum msi_restart:
        MSI_RESTART_SAME_STEP

    ctypedef struct msi_episodes:
        double reward_progress, reward_win, reward_mine, reward_wasted
        int64_t max_wasted_clicks, max_steps
        msi_restart restart
        int64_t *steps
        int64_t *wasted_clicks
        uint8_t *ended
        uint8_t *masks
        uint8_t *planes
        msi_item item
        bint kept
        double *rewards
        uint8_t *terminated
        uint8_t *truncated
        uint8_t *won
        uint8_t *final_views

    int msi_episodes_step(const msi_episodes *episodes, capi.ms_batch *batch,
                          const int64_t *actions, size_t *fault, const ms_host *host)
    void msi_episodes_observe(const msi_episodes *episodes, const capi.ms_batch *batch,
                              const uint8_t *where)


cdef uint8_t *bytes_or_null(cnp.ndarray array) noexcept:
    return NULL if array is None else bytes_of(array)


cdef read_only_view(cnp.ndarray array):
    view = array.view()
    cnp.PyArray_CLEARFLAGS(view, cnp.NPY_ARRAY_WRITEABLE)
    return view


cdef class CompiledEpisodes:
    """An episode in each slot of a batch. play/episodes.h explains the attributes."""

    cdef public double reward_progress, reward_win, reward_mine, reward_wasted
    cdef public int64_t max_wasted_clicks, max_steps
    cdef readonly CompiledBatch batch
    cdef readonly int restart
    cdef readonly bint kept, one_hot, action_mask
    cdef readonly object dtype
    cdef readonly cnp.ndarray steps, wasted_clicks, ended, final_views
    cdef cnp.ndarray own_masks, own_planes
    cdef msi_item item
    cdef Py_ssize_t size, rows, cols

    def __init__(self, CompiledBatch batch not None, int restart, bint kept, bint one_hot, dtype,
                 bint action_mask):
        self.item = item_of(dtype)
        self.dtype = np.dtype(dtype)
        self.restart = restart
        self.kept = kept
        self.one_hot = one_hot
        self.action_mask = action_mask
        self.size, self.rows, self.cols = batch.views.shape
        self.steps = np.zeros(self.size, np.int64)
        self.wasted_clicks = np.zeros(self.size, np.int64)
        self.ended = np.zeros(self.size, bool)
        if restart == MSI_RESTART_SAME_STEP:
            self.final_views = np.zeros_like(batch.views)  # which remembers the games' rules
        self.allocate_masks_and_planes()
        self.batch = batch
        if kept:
            self.observe()

    cdef int allocate_masks_and_planes(self) except -1:
        if self.action_mask:
            self.own_masks = np.empty((self.size, self.rows * self.cols), np.int8)
        if self.one_hot:
            shape = self.size, capi.MS_PLANES, self.rows, self.cols
            self.own_planes = np.empty(shape, self.dtype)
        return 0

    cdef int take_turn(self) except -1:
        if self.batch is None:
            raise RuntimeError(f"{type(self).__name__}.__init__ was not called")
        return self.batch.take_turn()

    cdef int prepare(self, msi_episodes *episodes) except -1:
        """Describes the episodes to the engine, for one call. It must be our turn."""
        options = capi.ms_batch_options(self.batch.batch)
        if self.batch.size != self.size or options.rows != self.rows or options.cols != self.cols:
            raise ValueError("the environment's arrays do not fit its games")
        if not self.kept:  # the last arrays belong to whoever received them
            self.allocate_masks_and_planes()
        episodes.reward_progress = self.reward_progress
        episodes.reward_win = self.reward_win
        episodes.reward_mine = self.reward_mine
        episodes.reward_wasted = self.reward_wasted
        episodes.max_wasted_clicks = self.max_wasted_clicks
        episodes.max_steps = self.max_steps
        episodes.restart = <msi_restart>self.restart
        episodes.steps = <int64_t *>bytes_of(self.steps)
        episodes.wasted_clicks = <int64_t *>bytes_of(self.wasted_clicks)
        episodes.ended = bytes_of(self.ended)
        episodes.masks = bytes_or_null(self.own_masks)
        episodes.planes = bytes_or_null(self.own_planes)
        episodes.item = self.item
        episodes.kept = self.kept
        episodes.final_views = bytes_or_null(self.final_views)
        return 0

    def observe(self, changed=None):
        """Bring the masks and planes up to date, after a change to these slots or to all."""
        cdef msi_episodes episodes
        cdef const uint8_t *chosen = NULL
        switches = as_switches(changed, "changed")
        self.take_turn()
        try:
            self.prepare(&episodes)
            if self.kept and switches is not None:
                chosen = bytes_of(one_each(switches, "changed", self.size))
            with nogil:
                msi_episodes_observe(&episodes, self.batch.batch, chosen)
        finally:
            leave(self.batch)

    def step(self, actions):
        """Return the rewards, and whether each episode was terminated, truncated and won."""
        given = as_integers(actions, "actions")
        cells = as_actions(given)
        rewards = new_row(self.size, cnp.NPY_FLOAT64)
        terminated = new_row(self.size, cnp.NPY_BOOL)
        truncated = new_row(self.size, cnp.NPY_BOOL)
        won = new_row(self.size, cnp.NPY_BOOL)
        cdef msi_episodes episodes
        episodes.rewards = <double *>bytes_of(rewards)
        episodes.terminated = bytes_of(terminated)
        episodes.truncated = bytes_of(truncated)
        episodes.won = bytes_of(won)
        cdef size_t fault = 0
        cdef LongCall call
        self.take_turn()
        try:
            one_each(cells, "actions", self.size)
            self.prepare(&episodes)
            call = long_call(self.batch.threads)
            with nogil:
                code = msi_episodes_step(&episodes, self.batch.batch, <int64_t *>bytes_of(cells),
                                         &fault, &call.host)
            self.batch.finish_step(call, code, given, fault)
        finally:
            leave(self.batch)
        return rewards, terminated, truncated, won

    cdef handed_out(self, cnp.ndarray array):
        """A kept array is updated in place, so nobody else may write in it."""
        return read_only_view(array) if self.kept and array is not None else array

    @property
    def masks(self):
        """For each slot and cell, 1 if the cell is hidden. None without `action_mask`."""
        return self.handed_out(self.own_masks)

    @property
    def planes(self):
        """The views as one plane for each code. None without `one_hot`."""
        return self.handed_out(self.own_planes)
