# Checks of scalar arguments. Each error names the argument, what it got and what is allowed.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.sequence cimport PySequence_Check
from libc.limits cimport INT_MAX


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


cdef inline int32_t narrowed(int64_t number) noexcept nogil:
    """Anything that is negative or too large becomes -1, which the engine refuses."""
    return <int32_t>number if 0 <= number <= INT32_MAX else -1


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
