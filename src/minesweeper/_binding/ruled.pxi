# Reading and giving the rules that arrays remember. A plain array takes the quick way past.

cdef inline bint is_plain(value) noexcept:
    return value is None or cnp.PyArray_CheckExact(value)


cdef inline object geometry_for(geometry, board, view):
    """The geometry that was given, or else the one that the board or the view remembers."""
    if geometry is not None or is_plain(board) and is_plain(view):
        return geometry
    return geometry_of(board=board, view=view)


cdef inline bint has_local_rule(view) except -1:
    return not is_plain(view) and is_local(view)


cdef object local_rule_error(str call):
    return ValueError(f"{call} cannot answer for a view with rule='local': the cells that a "
                      "reveal leaves shut give mines away, so the layouts that fit are not "
                      "equally likely. hint and explain still find what is certain")


cdef int refuse_local_rule(view, str call) except -1:
    if has_local_rule(view):
        raise local_rule_error(call)
    return 0


cdef inline object unless_classic(geometry):
    return None if geometry is None or (<CompiledGeometry>geometry).is_classic else geometry


cdef inline object ruled(cells, geometry, bint local=False):
    """The array to hand to the user. It stays plain for the classic game."""
    geometry = unless_classic(geometry)
    if cells is None or geometry is None and not local:
        return cells
    return with_rules(cells, geometry, local)


cdef inline object ruled_result(boards, out, geometry):
    """As `ruled`, but an `out` that remembers the geometry already is returned itself."""
    return out if isinstance(out, RuledArray) else ruled(boards, geometry)


cdef inline int check_rules_of_out(out, geometry) except -1:
    if not is_plain(out) and geometry_of(out=out) not in (None, unless_classic(geometry)):
        raise ValueError(f"out remembers {out.geometry}, which these boards do not have")
    return 0
