# Checks and allocation of arrays, through the NumPy C API: memoryviews cost five times as much.

cdef enum:
    ONE_GRID = -1  # as a count: the shape (rows, cols), with no leading axis


cdef inline uint8_t *bytes_of(cnp.ndarray array) noexcept nogil:
    return <uint8_t *>cnp.PyArray_DATA(array)


cdef inline int32_t rows_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 2)


cdef inline int32_t cols_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 1)


cdef cnp.ndarray new_grids(Py_ssize_t count, int32_t rows, int32_t cols, int dtype):
    cdef cnp.npy_intp[3] shape = [count, rows, cols]
    if count == ONE_GRID:
        return cnp.PyArray_SimpleNew(2, &shape[1], dtype)
    if count > PY_SSIZE_T_MAX // rows // cols:
        raise MemoryError(f"{count} boards of {rows}x{cols} cannot fit in memory")
    return cnp.PyArray_SimpleNew(3, shape, dtype)


cdef cnp.ndarray new_row(cnp.npy_intp count, int dtype):
    return cnp.PyArray_EMPTY(1, &count, dtype, 0)


cdef cnp.ndarray copied(const void *items, cnp.npy_intp size, int dtype):
    array = new_row(size, dtype)
    memcpy(bytes_of(array), items, cnp.PyArray_NBYTES(array))
    return array


cdef cnp.ndarray checked_output(out, str name, tuple shape, tuple dtypes):
    """An array that the engine can write as it is."""
    if not cnp.PyArray_Check(out) or out.dtype not in dtypes:
        got = f"an array of {out.dtype}" if cnp.PyArray_Check(out) else type(out).__name__
        raise TypeError(f"{name} must be a {' or '.join(map(str, dtypes))} array, not {got}")
    if out.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, got {out.shape}")
    if not cnp.PyArray_ISCARRAY(out):
        flaw = "strided" if out.flags.writeable else "read-only"
        raise ValueError(f"{name} must be C-contiguous and writable, got a {flaw} array")
    return out


cdef inline bint has_shape(cnp.ndarray grids, Py_ssize_t count, int32_t rows,
                           int32_t cols) noexcept:
    if count == ONE_GRID:
        return grids.ndim == 2 and grids.shape[0] == rows and grids.shape[1] == cols
    return (grids.ndim == 3 and grids.shape[0] == count and grids.shape[1] == rows
            and grids.shape[2] == cols)


cdef cnp.ndarray output_grids(out, str name, Py_ssize_t count, int32_t rows, int32_t cols):
    if (cnp.PyArray_Check(out) and cnp.PyArray_TYPE(out) == cnp.NPY_UINT8
            and cnp.PyArray_ISCARRAY(out) and has_shape(out, count, rows, cols)):
        return out  # without the tuples, which would cost more than a move
    shape = [rows, cols] if count == ONE_GRID else [count, rows, cols]
    return checked_output(out, name, tuple(shape), (np.dtype(np.uint8),))


cdef cnp.ndarray result_grids(out, Py_ssize_t count, int32_t rows, int32_t cols):
    if out is None:
        return new_grids(count, rows, cols, cnp.NPY_UINT8)
    return output_grids(out, "out", count, rows, cols)


cdef cnp.ndarray live_grids(owner, const uint8_t *cells, Py_ssize_t count, int32_t rows,
                            int32_t cols):
    """A read-only array on memory that `owner` keeps alive."""
    cdef cnp.npy_intp[3] shape = [count, rows, cols]
    cdef int first_axis = 1 if count == ONE_GRID else 0
    cdef cnp.ndarray grids = cnp.PyArray_SimpleNewFromData(
        3 - first_axis, &shape[first_axis], cnp.NPY_UINT8, <void *>cells)
    cnp.PyArray_CLEARFLAGS(grids, cnp.NPY_ARRAY_WRITEABLE)
    cnp.set_array_base(grids, owner)
    return grids


cdef object copied_grid(const uint8_t *cells, int32_t rows, int32_t cols):
    if cells == NULL:
        return None
    grid = new_grids(ONE_GRID, rows, cols, cnp.NPY_UINT8)
    memcpy(bytes_of(grid), cells, rows * cols)
    return grid


cdef int refuse_masked_array(value, str name) except -1:
    """NumPy would drop the mask, and so show what it was meant to hide."""
    for kind in set(map(type, value)) if isinstance(value, (list, tuple)) else [type(value)]:
        if hasattr(kind, "filled"):  # naming numpy.ma would import it
            raise TypeError(f"{name} must not be a masked array: say what the masked cells are, "
                            "as in .filled(HIDDEN)")
    return 0


cdef cnp.ndarray as_integers(value, str name):
    """Any array-like of integers or bools."""
    cdef cnp.ndarray array
    if not cnp.PyArray_CheckExact(value):
        refuse_masked_array(value, name)
    try:
        array = value if cnp.PyArray_CheckExact(value) else np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be a rectangular array: {error}") from None
    if cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ISBOOL(array):
        return array
    if array.size == 0:  # NumPy takes an empty list for floats
        return np.empty_like(array, np.uint8)
    got = f"an array of {array.dtype}" if array.ndim else f"{type(value).__name__} {shown(value)}"
    raise TypeError(f"{name} must be an array of integers, not {got}")


cdef cnp.ndarray shaped_grids(value, str name, bint many):
    cdef cnp.ndarray array = as_integers(value, name)
    if array.ndim != 2 and not (many and array.ndim == 3):
        allowed = "(rows, cols) or (n, rows, cols)" if many else "(rows, cols)"
        raise ValueError(f"{name} must have shape {allowed}, got {np.shape(array)}")
    if not 0 < array.shape[array.ndim - 2] * array.shape[array.ndim - 1] <= capi.MS_MAX_CELLS:
        raise ValueError(f"{name} must have from 1 to 2**30 cells, got shape {np.shape(array)}")
    return array


cdef cnp.ndarray as_bytes(cnp.ndarray array):
    """C-contiguous uint8 or bool. What a byte cannot hold becomes 255, which is no code."""
    if cnp.PyArray_TYPE(array) == cnp.NPY_UINT8 or cnp.PyArray_ISBOOL(array):
        return cnp.PyArray_GETCONTIGUOUS(array)
    narrow = array.astype(np.uint8, order="C")
    if array.size and not 0 <= array.min() <= int(array.max()) <= 255:
        narrow[narrow != array] = 255
    return narrow


cdef cnp.ndarray as_int32(cnp.ndarray numbers, str name):
    """Our own copy. What an int32 cannot hold becomes -1, which is out of every range."""
    if cnp.PyArray_ISBOOL(numbers):
        raise TypeError(f"{name} must be an array of integers, not of bool")
    narrow = numbers.astype(np.int32, order="C")
    if numbers.size and not 0 <= numbers.min() <= int(numbers.max()) <= INT32_MAX:
        narrow[narrow != numbers] = -1
    return narrow


cdef cnp.ndarray one_each(value, str name, Py_ssize_t size):
    cdef cnp.ndarray array = as_integers(value, name)
    if array.ndim != 1 or array.shape[0] != size:
        raise ValueError(f"{name} must have shape ({size},), got {np.shape(array)}")
    return array


cdef inline bint is_sequence(value) except -1:
    """A list, an array or the like, where a single number could stand too."""
    if type(value) is int or isinstance(value, (str, bytes)):
        return False
    return PySequence_Check(value) and getattr(value, "ndim", 1) > 0


cdef cnp.ndarray mine_counts(mines, Py_ssize_t size):
    """One number of mines or `size` of them, as our own int32 array, for the engine to check."""
    if is_sequence(mines):
        return as_int32(one_each(mines, "mines", size), "mines")
    cdef int32_t count = narrowed(as_natural(mines, "mines"))
    return copied(&count, 1, cnp.NPY_INT32)


cdef object mines_at(mines, size_t index):
    """The number that the user gave for one board or slot, for a message."""
    return int(np.asarray(mines)[index]) if is_sequence(mines) else mines


cdef cnp.ndarray cell_each(value, str name, Py_ssize_t size):
    """`size` cells, laid out as the engine's are."""
    cells = as_integers(value, name)
    if np.shape(cells) != (size, 2):
        raise ValueError(f"{name} must be a (row, col) pair or have shape ({size}, 2), "
                         f"got {np.shape(cells)}")
    return as_int32(cells, name)
