"""Brings arrays into the shapes and types that the native code reads.

Other modules import this one late, so that the command and `min_push_box` start without NumPy.
"""

from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import Error

NATIVE = (np.dtype(np.uint8), np.dtype(np.int64))
GYM_GOAL = 2
GYM_BOXES = (3, 4)


def is_native(values: object) -> TypeGuard[NDArray[Any]]:
    """Whether the native code can read this as it is."""
    return type(values) is np.ndarray and values.dtype in NATIVE and values.flags.carray


def integers(name: str, values: ArrayLike) -> NDArray[Any]:
    """A contiguous array of bytes or of 64-bit integers, copied only if it is not one already."""
    if is_native(values):
        return values
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise Error(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind not in "iuf":
        raise Error(f"{name} must hold numbers, not {array.dtype}")
    if array.dtype.kind == "f" and not np.all((np.abs(array) < 256) & (array == np.trunc(array))):
        raise Error(f"{name} must hold small whole numbers")
    return np.require(array, np.uint8 if array.dtype == np.uint8 else np.int64, ["C", "A"])


def _codes(name: str, values: ArrayLike, axes: tuple[str, ...]) -> NDArray[np.uint8]:
    array = integers(name, values)
    sizes = [(size, axis) for size, axis in zip(array.shape, axes, strict=False) if axis != "levels"]
    if array.ndim != len(axes) or any(size != 2 if axis == "2" else size == 0 for size, axis in sizes):
        raise Error(f"{name} must have the shape ({', '.join(axes)}), not {array.shape}")
    codes = array.astype(np.uint8, copy=False)
    if codes is not array and not np.array_equal(codes, array):
        raise Error(f"{name} holds {array[codes != array][0]}, which is no code of a cell")
    return codes


def one_gym_sokoban(room_state: ArrayLike, room_fixed: ArrayLike) -> _native.Board | str:
    state = _codes("room_state", room_state, ("rows", "columns"))
    fixed = _codes("room_fixed", room_fixed, ("rows", "columns"))
    if fixed.shape != state.shape:
        raise Error(f"room_fixed has the shape {fixed.shape}, but room_state has {state.shape}")
    return _native.boards_from_gym_sokoban(state[None], fixed[None])[0]


def many_gym_sokoban(room_state: ArrayLike, room_fixed: ArrayLike | None) -> list[_native.Board | str]:
    states = _codes("room_state", room_state, ("levels", "rows", "columns"))
    given = _fixed_of(states) if room_fixed is None else integers("room_fixed", room_fixed)
    if given.shape not in (states.shape, states.shape[1:]):
        raise Error(f"room_fixed has the shape {given.shape}, but room_state has {states.shape[1:]}")
    fixed = _codes("room_fixed", np.broadcast_to(given, states.shape), ("levels", "rows", "columns"))
    return _native.boards_from_gym_sokoban(states, fixed)


def _fixed_of(states: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """`room_fixed`, where `room_state` alone tells it: no piece hides a goal."""
    hidden = np.isin(states, GYM_BOXES).sum(axis=(1, 2)) > (states == GYM_GOAL).sum(axis=(1, 2))
    if hidden.any():
        raise Error(f"levels[{hidden.argmax()}]: room_state does not show every goal; pass room_fixed= too")
    return np.where(states > GYM_GOAL, 1, states).astype(np.uint8)


def one_jumanji(grid: ArrayLike) -> _native.Board | str:
    return _native.boards_from_jumanji(_codes("the grid", grid, ("rows", "columns", "2"))[None])[0]


def batch(levels: ArrayLike, room_fixed: ArrayLike | None) -> list[_native.Board | str]:
    """The levels of either environment's batch, or for each one why it is not a level."""
    array = integers("the batch", levels)
    if array.ndim == 4 and room_fixed is None:
        return _native.boards_from_jumanji(_codes("the batch", array, ("levels", "rows", "columns", "2")))
    if array.ndim == 3 and (array.shape[2] != 2 or room_fixed is not None):
        return many_gym_sokoban(array, room_fixed)
    raise Error(
        "a batch has the shape (levels, rows, columns) for gym-sokoban, or (levels, rows, columns, 2) "
        f"and no room_fixed for Jumanji, not {array.shape}"
    )


def is_numeric(values: object) -> bool:
    """Whether this is an array of numbers, from any library, or nested lists of them."""
    while isinstance(values, list | tuple) and values:
        values = values[0]
    is_array = isinstance(values, int | float) or hasattr(values, "__array__")
    return is_array and np.asarray(values).dtype.kind in "iufb"


def from_bytes(codes: bytes, shape: tuple[int, ...], dtype: str) -> NDArray[Any]:
    return np.frombuffer(codes, np.uint8).reshape(shape).astype(dtype)
