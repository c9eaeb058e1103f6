# An environment's step. Its arrays belong to the Python object, which can thus be pickled.

cdef extern from "play/episodes.h" nogil:
    ctypedef enum msi_restart:
        pass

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


cdef uint8_t *kept_bytes(array, Py_ssize_t count, size_t item_size) except? NULL:
    if array is None:
        return NULL
    if not (cnp.PyArray_Check(array) and cnp.PyArray_ISCARRAY(array)
            and <size_t>cnp.PyArray_NBYTES(array) == count * item_size):
        raise ValueError("the environment's arrays do not fit its games")
    return bytes_of(array)


cdef int read_forms(msi_episodes *episodes, CompiledBatch batch, masks, planes, one) except -1:
    options = capi.ms_batch_options(batch.batch)
    cdef size_t cells = options.rows * options.cols
    episodes.item = msi_item(1 if planes is None else planes.itemsize, one)
    episodes.masks = kept_bytes(masks, batch.size, cells)
    episodes.planes = kept_bytes(planes, batch.size, capi.MS_PLANES * cells * episodes.item.size)
    return 0


def plane_one(dtype):
    """The bytes of a one, as `step_episodes` takes them."""
    return item_of(dtype).one


def observe_episodes(CompiledBatch batch not None, masks, planes, one, where):
    """Write the masks and planes of the slots in `where`, or of all."""
    cdef msi_episodes episodes
    cdef const uint8_t *chosen
    batch.take_turn()
    try:
        read_forms(&episodes, batch, masks, planes, one)
        chosen = kept_bytes(where, batch.size, 1)
        with nogil:
            msi_episodes_observe(&episodes, batch.batch, chosen)
    finally:
        leave(batch)


def step_episodes(CompiledBatch batch not None, actions, tuple rules, int restart,
                  cnp.ndarray counts not None, cnp.ndarray ended not None, masks, planes, one,
                  bint kept, final_views):
    """Return the rewards, and whether each episode was terminated, truncated and won."""
    cdef msi_episodes episodes
    (episodes.reward_progress, episodes.reward_win, episodes.reward_mine, episodes.reward_wasted,
     episodes.max_wasted_clicks, episodes.max_steps) = rules
    episodes.restart, episodes.kept = <msi_restart>restart, kept
    given = as_integers(actions, "actions")
    cells = as_actions(given)
    cdef size_t fault = 0
    cdef LongCall call = long_call(batch.threads)
    batch.take_turn()
    try:
        size, options = batch.size, capi.ms_batch_options(batch.batch)
        one_each(cells, "actions", size)
        read_forms(&episodes, batch, masks, planes, one)
        episodes.steps = <int64_t *>kept_bytes(counts, size, 2 * sizeof(int64_t))
        episodes.wasted_clicks = episodes.steps + batch.size
        episodes.ended = kept_bytes(ended, size, 1)
        episodes.final_views = kept_bytes(final_views, size, options.rows * options.cols)
        rewards, terminated = new_row(size, cnp.NPY_FLOAT64), new_row(size, cnp.NPY_BOOL)
        truncated, won = new_row(size, cnp.NPY_BOOL), new_row(size, cnp.NPY_BOOL)
        episodes.rewards, episodes.terminated = <double *>bytes_of(rewards), bytes_of(terminated)
        episodes.truncated, episodes.won = bytes_of(truncated), bytes_of(won)
        with nogil:
            code = msi_episodes_step(&episodes, batch.batch, <int64_t *>bytes_of(cells), &fault,
                                     &call.host)
        batch.finish_step(call, code, given, fault)
        return rewards, terminated, truncated, won
    finally:
        leave(batch)
