"""Arrays that remember the rules of the game that they came from.

A view of a hexagonal game looks like any other array, and no cheap check of its numbers can tell.
So the array itself carries its geometry, through all of NumPy's operations that leave each cell in
its place. An operation that moves cells marks the result, and a call on that asks for `geometry=`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from minesweeper._geometry import Geometry

# NumPy's own versions of these return a plain array, or heed only one of their arguments.
_KEEP_CELLS_IN_PLACE = {
    np.append,
    np.broadcast_to,
    np.choose,
    np.concatenate,
    np.copy,
    np.insert,
    np.isin,
    np.select,
    np.stack,
    np.vstack,
    np.where,
}
# These move cells without going through a method of the array that would notice.
_MOVE_CELLS = {np.dstack, np.einsum, np.hstack, np.pad, np.partition, np.roll, np.sort}


class RuledArray(np.ndarray[Any, Any]):
    """A board, mask or view that remembers its `geometry`, and whether its rule is `local`."""

    geometry: Geometry | None
    local: bool
    moved: bool  # its cells are no longer where the geometry has them

    __numba_array_subtype_dispatch__ = True  # or Numba would take it for a classic array

    def __array_finalize__(self, source: object) -> None:
        self.geometry = getattr(source, "geometry", None)
        self.local = getattr(source, "local", False)
        self.moved = getattr(source, "moved", False)

    def __reduce__(self) -> tuple[Any, ...]:
        return with_rules, (np.asarray(self), self.geometry, self.local, self.moved)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(part, RuledArray):
            in_order = self._fits_geometry() and _takes_whole_grids(key, self.ndim)
            # A crop is marked too, since joining two crops gives the old shape back.
            part.moved = not (in_order and part._fits_geometry())
        return part

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        given_out = options.get("out")
        options = {name: _plain(value) for name, value in options.items()}
        result = getattr(ufunc, method)(*_plain(inputs), **options)
        if given_out is not None and len(given_out) == 1:
            return given_out[0]
        if method == "reduce" and np.ndim(result) < 2:  # a count, and no grid
            return result
        return _inherit(result, inputs)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        result = super().__array_function__(function, types, args, options)
        if function in _KEEP_CELLS_IN_PLACE or function in _MOVE_CELLS:
            if result is options.get("out"):
                return result
            return _inherit(result, [*args, *options.values()], function in _MOVE_CELLS)
        return result

    def transpose(self, *axes: Any) -> Any:
        """As for any array."""
        # Which axis goes where shows in the shape of a stand-in whose sides all differ.
        order = np.broadcast_to(0, range(self.ndim)).transpose(*axes).shape
        result = super().transpose(*axes)
        result.moved |= order[-2:] != (self.ndim - 2, self.ndim - 1)
        return result

    def swapaxes(self, first: Any, second: Any, /) -> Any:
        """As for any array."""
        return self.transpose(np.broadcast_to(0, range(self.ndim)).swapaxes(first, second).shape)

    def take(self, indices: Any, axis: Any = None, *args: Any, **options: Any) -> Any:
        """As for any array."""
        part = super().take(indices, axis, *args, **options)
        if isinstance(part, RuledArray):
            part.moved |= axis is None or axis % self.ndim >= self.ndim - 2
        return part

    @property
    def T(self) -> Any:
        """As for any array."""
        return self.transpose()

    @property
    def mT(self) -> Any:
        """As for any array."""
        return self.swapaxes(-2, -1)

    def _fits_geometry(self) -> bool:
        if self.geometry is None:
            return True
        return not self.moved and self.shape[-2:] == (self.geometry.rows, self.geometry.cols)


def with_rules(
    cells: np.ndarray[Any, Any], geometry: Geometry | None, local: bool, moved: bool = False
) -> RuledArray:
    """Return a view of `cells` that remembers these rules. Pickles call it by this name."""
    ruled = cells.view(RuledArray)
    ruled.geometry, ruled.local, ruled.moved = geometry, local, moved
    return ruled


def geometry_of(**arguments: object) -> Geometry | None:
    """Return the one geometry that these arrays, or lists of arrays, remember."""
    found = None
    for name, value in arguments.items():
        for array in _ruled_among([value]):
            if not array._fits_geometry():
                raise ValueError(
                    f"{name} no longer matches the geometry that it came from, since it was "
                    "transposed, flipped, cropped or mixed with another: pass geometry="
                )
            if _differ(found, array.geometry):
                raise ValueError(
                    f"{name} mixes two geometries, {found} and {array.geometry}: pass geometry="
                )
            found = found or array.geometry
    return found


def is_local(view: object) -> bool:
    """Return whether a view, or any in a list, comes from a game with `rule="local"`."""
    return any(array.local for array in _ruled_among([view]))


def _differ(one: Geometry | None, other: Geometry | None) -> bool:
    return one is not None and other is not None and one is not other and one != other


def _ruled_among(values: Iterable[object]) -> list[RuledArray]:
    """Those of the values, and of the items of any that is a list, that remember rules."""
    return [
        item
        for value in values
        for item in (value if isinstance(value, Sequence) else [value])
        if isinstance(item, RuledArray)
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return np.asarray(value) if isinstance(value, RuledArray) else value


def _inherit(result: Any, inputs: Iterable[object], moved: bool = False) -> Any:
    """Give an operation's result the rules of its inputs."""
    if type(result) not in (np.ndarray, RuledArray):
        return result
    geometry, local = None, False
    for source in _ruled_among(inputs):
        moved |= source.moved or _differ(geometry, source.geometry)
        geometry, local = geometry or source.geometry, local or source.local
    return with_rules(result, geometry, local, moved) if geometry or local else result


def _takes_whole_grids(key: Any, ndim: int) -> bool:
    """Whether an index runs forward along the last two axes. A crop shows in the shape."""
    by_axis: list[object] = []
    for part in key if isinstance(key, tuple) else (key,):
        if isinstance(part, np.ndarray | list) and np.asarray(part).dtype == bool:
            by_axis += [part] * np.ndim(part)
        elif part is not None:
            by_axis.append(part)
    # The axes that the index leaves out stand at its `...`, or else at its end.
    gap = next((at for at, part in enumerate(by_axis) if part is Ellipsis), len(by_axis))
    before, after = by_axis[:gap], by_axis[gap + 1 :]
    by_axis = [*before, *[slice(None)] * (ndim - len(before) - len(after)), *after]
    return all(isinstance(part, slice) and (part.step or 1) > 0 for part in by_axis[-2:])
