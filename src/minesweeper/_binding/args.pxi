# Checks of scalar arguments. Each error names the argument, what it got and what is allowed.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.sequence cimport PySequence_Check
from libc.limits cimport INT_MAX

# In the order of the engine's enums.
cdef tuple FIRST_CLICKS = ("any", "safe", "opening")
cdef tuple GRADES = ("easy", "medium", "hard", "extreme")
cdef tuple RULES = ("cascade", "local", "single")


cdef str shown(value):
    if isinstance(value, int) and value.bit_length() > 128:
        return f"an integer of {value.bit_length()} bits"
    return reprlib.repr(value)


cdef inline object as_python_int(value, str name):
    if type(value) is int:
        return value
    if PyIndex_Check(value):
        try:
            return PyNumber_Index(value)
        except TypeError:
            pass
    raise TypeError(f"{name} must be an integer, not {type(value).__name__} {shown(value)}")


cdef inline int64_t as_natural(value, str name) except? -1:
    """Anything too large comes back as -1, out of every range."""
    cdef int overflow
    if type(value) is int:
        return PyLong_AsLongLongAndOverflow(value, &overflow)
    return PyLong_AsLongLongAndOverflow(as_python_int(value, name), &overflow)


cdef inline int64_t as_integer(value, str name, int64_t low, int64_t high) except -1:
    cdef int64_t number = as_natural(value, name)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, got {shown(value)}")
    return number


def checked_positive(value, str name, int64_t high=INT64_MAX):
    """An integer from 1 to `high`, as a plain int."""
    return as_integer(value, name, 1, high)


def checked_index(value, str name, int32_t size):
    """An integer from 0 to `size` - 1, as a plain int."""
    return as_coordinate(value, name, size)


def checked_switch(value, str name):
    """True or False."""
    return as_switch(value, name) == 1


cdef inline int32_t as_coordinate(value, str name, int32_t size) except -1:
    cdef int64_t number = as_natural(value, name)
    return <int32_t>number if 0 <= number < size else refuse_coordinate(value, name, size)


cdef int refuse_coordinate(value, str name, int32_t size) except -1:
    raise IndexError(f"{name} must be from 0 to {size - 1}, got {shown(value)}")


cdef inline uint64_t as_key(value, str name) except? -1:
    cdef int64_t small = as_natural(value, name)
    if small >= 0:
        return small
    value = as_python_int(value, name)
    if not 0 <= value <= UINT64_MAX:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, got {shown(value)}")
    return value


cdef uint64_t as_seed(value) except? -1:
    if value is None:
        return int.from_bytes(os.urandom(8)) % 2**53  # JavaScript and jq round larger numbers
    return as_key(value, "seed")


cdef int as_threads(value) except -1:
    if value is not None:
        return <int>as_integer(value, "threads", 1, INT_MAX)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


cdef int as_switch(value, str name) except -1:
    if value is True or value is False:
        return value is True
    if isinstance(value, (int, np.bool_, np.integer)) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {type(value).__name__} {shown(value)}")


cdef int as_choice(value, str name, tuple choices) except -1:
    cdef int position
    for position in range(len(choices)):
        if value is choices[position]:
            return position
    if isinstance(value, str) and value in choices:
        return choices.index(value)
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, got {shown(value)}")


cdef int read_cell(ms_cell *cell, value, str name, int32_t rows, int32_t cols) except -1:
    if type(value) is not tuple and not (PySequence_Check(value) and getattr(value, "ndim", 1)):
        raise TypeError(f"{name} must be a (row, col) pair, got {shown(value)}")
    if len(value) != 2:
        raise ValueError(f"{name} must be a (row, col) pair, got {shown(value)}")
    row, col = value
    try:
        cell.row = as_coordinate(row, "row", rows)
        cell.col = as_coordinate(col, "col", cols)
    except (TypeError, IndexError) as error:
        raise type(error)(f"{name}: {error}") from None
    return 0


cdef int read_start(ms_cell *cell, value, int32_t rows, int32_t cols, geometry) except -1:
    read_cell(cell, value, "start", rows, cols)
    if geometry is not None and geometry.holes is not None and geometry.holes[cell.row, cell.col]:
        raise ValueError(f"start must not be a hole, got {(cell.row, cell.col)}")
    return 0


cdef int read_size(ms_options *options, rows, cols, CompiledGeometry geometry) except -1:
    if geometry is not None:
        rows = geometry.rows if rows is None else rows
        cols = geometry.cols if cols is None else cols
    options[0] = capi.ms_default_options(
        <int32_t>as_integer(rows, "rows", 1, capi.MS_MAX_CELLS),
        <int32_t>as_integer(cols, "cols", 1, capi.MS_MAX_CELLS),
        0,
    )
    if geometry is not None:
        if (options.rows, options.cols) != (geometry.rows, geometry.cols):
            raise ValueError(f"rows and cols must be the geometry's {geometry.rows}x"
                             f"{geometry.cols}, got {rows}x{cols}")
        options.geometry = geometry.table
    return 0


cdef capi.ms_difficulty as_grade(value) except capi.MS_UNGRADED:
    if isinstance(value, str):
        return <capi.ms_difficulty>(as_choice(value, "difficulty", GRADES) + capi.MS_EASY)
    if isinstance(value, bool):
        raise TypeError(f"difficulty must be a Difficulty or a pair of them, not {value}")
    return <capi.ms_difficulty>as_integer(value, "difficulty", capi.MS_EASY, capi.MS_EXTREME)


cdef int read_difficulty(ms_options *options, value) except -1:
    pair = value if isinstance(value, (tuple, list)) else (value, value)
    if len(pair) != 2:
        raise ValueError(f"difficulty must be one grade or (lowest, highest), got {shown(value)}")
    options.easiest, options.hardest = as_grade(pair[0]), as_grade(pair[1])
    if options.no_guess:
        raise ValueError("no_guess does not go with difficulty, whose boards need no guess anyway")
    if options.easiest > options.hardest:
        raise ValueError(f"difficulty must be (lowest, highest), got {shown(value)}")
    return 0


cdef object difficulty_of(const ms_options *options):
    """As the argument of that name takes it."""
    if options.easiest == options.hardest:
        return Difficulty(options.hardest) if options.hardest else None
    return Difficulty(options.easiest), Difficulty(options.hardest)


cdef int read_options(ms_options *options, ms_cell *cell, rows, cols, mines, seed, index, start,
                      first_click, no_guess, difficulty, geometry, bint for_game) except -1:
    """Writes `cell` only if there is a start. The options borrow the geometry."""
    if geometry is not None:
        if mines is None:
            raise TypeError("mines must be given with a geometry")
    elif rows is None and cols is None and mines is None:
        rows, cols, mines = BEGINNER
    elif rows is None or cols is None or mines is None:
        raise TypeError("rows, cols and mines must be given all three or not at all, got "
                        f"rows={shown(rows)}, cols={shown(cols)}, mines={shown(mines)}")
    read_size(options, rows, cols, as_geometry(geometry))
    options.seed = as_seed(seed)
    options.index = as_key(index, "index")
    options.first_click = <capi.ms_first_click>as_choice(first_click, "first_click", FIRST_CLICKS)
    options.no_guess = as_switch(no_guess, "no_guess")
    if difficulty is not None:
        read_difficulty(options, difficulty)
    options.first_click = msi_first_click_of(options)
    if start is not None:
        read_start(cell, start, options.rows, options.cols, geometry)
    cdef int32_t most = (capi.ms_max_mines(options, NULL) if for_game
                         else msi_max_board_mines(options, NULL if start is None else cell))
    if most == capi.MS_ERROR_SIZE:
        raise ValueError(f"rows * cols must be at most 2**30, got {rows}x{cols}")
    if most < 0:
        cause = ("no_guess=True" if options.no_guess else "difficulty" if options.hardest
                 else "first_click='opening'")
        raise ValueError(f"{cause} needs start=(row, col), got start=None")
    cdef int64_t count = as_natural(mines, "mines")
    if not 0 <= count <= most:
        kept = msi_safe_count(options) - most
        why = f" that keeps {kept} free for the first click" if kept else ""
        raise ValueError(f"mines must be from 0 to {most} on a {options.rows}x{options.cols} "
                         f"board{why}, got {shown(mines)}")
    options.mines = <int32_t>count
    return 0


cdef int read_rule(ms_options *options, rule) except -1:
    options.rule = <capi.ms_rule>as_choice(rule, "rule", RULES)
    if capi.ms_max_mines(options, NULL) == capi.MS_ERROR_ARGUMENT:
        raise ValueError(f"rule={rule!r} does not go with a geometry")
    return 0


cdef int read_game_options(ms_options *options, rows, cols, mines, seed, index, first_click,
                           rule, no_guess, difficulty, geometry) except -1:
    read_options(options, NULL, rows, cols, mines, seed, index, None, first_click, no_guess,
                 difficulty, geometry, True)
    return read_rule(options, rule)
