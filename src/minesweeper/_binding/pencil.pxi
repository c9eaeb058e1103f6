# Pencil puzzles.

cdef extern from "deal/pencil.h" nogil:
    enum:
        MSI_MOST_PENCIL_CELLS
        MSI_PENCIL_TOO_DENSE
        MSI_PENCIL_TOO_EASY

    msi_flaw msi_flaw_of_pencil_options(const ms_options *options)
    int msi_pencil_puzzles(const ms_options *options, bint total, size_t count, uint8_t *views,
                           uint8_t *boards, size_t *fault, uint8_t *causes, const ms_host *host)


def pencil_puzzle(rows=None, cols=None, mines=None, *, seed=None, index=0, count=None,
                  difficulty=("easy", "extreme"), total=True, threads=1, geometry=None):
    """Return (view, board): some scattered numbers, and the only board that fits them.

    `difficulty` is one grade, or a pair (lowest, highest). The puzzle has no number to spare: hide
    any, and it cannot be solved at the highest grade that you asked for. With `total=False` it can
    be solved without knowing the total of mines. `count` gives two stacks, of the puzzles from
    `index` on. A puzzle has at most 16,384 cells. If none is found, it raises `TooHardError`.

    >>> view, board = ms.pencil_puzzle(5, 5, 6, seed=1, difficulty="medium")
    >>> np.array_equal(ms.deduce(view, 6).cells == ms.MINE, board == ms.MINE)
    True
    """
    cdef ms_options options
    read_level(&options, rows, cols, mines, geometry)
    options.seed = as_seed(seed)
    options.index = as_key(index, "index")
    read_difficulty(&options, difficulty)
    flaw = msi_flaw_of_pencil_options(&options)
    if flaw.kind != MSI_FLAWLESS:
        refuse_options(flaw, &options, NULL, mines, difficulty)
    cdef bint with_total = as_switch(total, "total")
    cdef Py_ssize_t puzzles = 1 if count is None else as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    cdef LongCall call = long_call(as_threads(threads))
    if options.rows * options.cols > MSI_MOST_PENCIL_CELLS:
        raise TooHardError(f"the board is too large for a pencil puzzle, which takes at most "
                           f"{MSI_MOST_PENCIL_CELLS:,} cells, not {options.rows * options.cols:,}")

    cdef Py_ssize_t depth = ONE_GRID if count is None else puzzles
    cdef cnp.ndarray views = result_grids(None, depth, options.rows, options.cols)
    cdef cnp.ndarray boards = np.empty_like(views)
    cdef cnp.ndarray causes = np.zeros(puzzles, np.uint8)
    cdef size_t fault = 0
    with nogil:
        code = msi_pencil_puzzles(&options, with_total, puzzles, bytes_of(views), bytes_of(boards),
                                  &fault, bytes_of(causes), &call.host)
    if code == capi.MS_ERROR_TOO_HARD and not call.stopped:
        which = "" if count is None else f"puzzle {fault}: "
        raise TooHardError(f"{which}no pencil puzzle was found within the solver's work limit: "
                           f"{why_no_pencil_puzzle(causes[fault], &options)}")
    call.finish(code)
    return ruled(views, geometry), ruled(boards, geometry)


cdef str why_no_pencil_puzzle(int cause, const ms_options *options):
    if cause == MSI_PENCIL_TOO_DENSE:
        return ("the board is too dense, and a mine with no number beside it cannot be proved "
                "without the total; try fewer mines or total=True")
    if cause != MSI_PENCIL_TOO_EASY:
        return ("the board is too large or too tangled for that difficulty; try a smaller board "
                "or a lower difficulty")
    if options.easiest == capi.MS_EASY:
        return "no number can be hidden, since no cells are neighbours; try total=True"
    return (f"every puzzle was easier than {GRADES[options.easiest - capi.MS_EASY]!r}, as happens "
            "on a board that is too small, too empty or too full; try a lower difficulty")
