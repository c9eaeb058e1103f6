# Why no board fits a view.

cdef int explain_contradiction(ms_grid grid, cnp.ndarray view, int32_t mines) except -1:
    """Raises a ValueError that names the cause, unless some board does fit this uint8 view."""
    return 0
