"""Turns whatever holds numbers into the few kinds of array that the native module reads."""

import sys
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_READ_IN_PLACE: tuple[type, ...] = (np.bool_, np.uint8, np.float32, np.float64)
_LISTS = (list, tuple, deque)


def _coded(kind: type[Exception], message: str) -> Exception:
    error = kind(message)
    vars(error)["code"] = "bad-value"
    return error


def _is_masked(values: object, depth: int = 2) -> bool:
    """Whether an array, or any row of a list, has a masked value."""
    if isinstance(values, np.ndarray):
        return bool(np.ma.is_masked(values))
    if depth == 0 or not isinstance(values, _LISTS):
        return False
    # A look at the types alone is quick, and passes over a row of plain numbers.
    may_hide = any(issubclass(kind, (np.ndarray, *_LISTS)) for kind in set(map(type, values)))
    return may_hide and any(_is_masked(item, depth - 1) for item in values)


def _real(values: ArrayLike, what: str) -> NDArray[Any]:
    # Nothing is masked until `numpy.ma` is imported, which is slow.
    if "numpy.ma" in sys.modules and _is_masked(values):
        raise _coded(ValueError, f"{what} has masked values; say what they mean with .filled(...)")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise _coded(ValueError, f"{what} is ragged; its rows must be of one length") from error
    if array.dtype.kind == "O" and array.ndim > 0:
        try:
            return array.astype(np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            rule = "must hold only numbers, in rows of one length"
            raise _coded(ValueError, f"{what} {rule}") from error
    if array.dtype.kind == "c" and not array.imag.any():
        return array.real
    if array.dtype.kind not in "biuf":
        found = array.dtype if array.ndim > 0 else type(values).__name__
        raise _coded(TypeError, f"{what} must be a list or an array of real numbers, not {found}")
    return array


def _dense(array: NDArray[Any], dtype: type) -> NDArray[Any]:
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])


def _table(values: ArrayLike, what: str, is_xy: bool, longest: int) -> NDArray[Any]:
    """The values of a map in reading order, in a narrow type that holds them."""
    array = _real(values, what)
    if array.ndim != 2 or not all(1 <= side <= longest for side in array.shape):
        rule = f"two dimensions, each from 1 to {longest}"
        raise _coded(ValueError, f"{what} has the shape {array.shape}, but a map has {rule}")
    array = array.T if is_xy else array
    if array.dtype.type in _READ_IN_PLACE:
        return _dense(array, array.dtype.type)
    fits_a_byte = array.dtype.kind in "iu" and array.min() >= 0 and array.max() <= 255
    return _dense(array, np.uint8 if fits_a_byte else np.float64)


def _bytes(array: NDArray[Any], most: int, rule: str) -> NDArray[np.uint8]:
    """The values, if all are whole numbers from 0 to `most`."""
    if array.dtype == bool:
        # Any byte but 0 is true: Pillow's bitmaps hold 255.
        return np.minimum(array.view(np.uint8), np.uint8(1))
    with np.errstate(invalid="ignore"):
        narrow = array.astype(np.uint8, copy=False)
    if narrow.max() > most or (narrow is not array and (narrow != array).any()):
        y, x = np.argwhere((narrow != array) | (narrow > most))[0]
        raise _coded(ValueError, f"cell {x},{y} holds {array[y, x]:g}, but {rule}")
    return narrow


def layers(given: Sequence[ArrayLike | None], is_xy: bool, longest: int) -> tuple[Any, Any, Any]:
    """The arguments `free`, `cost` and `kinds`, checked and in reading order."""
    free, cost, kinds = tables = [
        None if values is None else _table(values, what, is_xy, longest)
        for values, what in zip(given, ("free", "cost", "kinds"), strict=True)
    ]
    shapes = [table.shape[:: -1 if is_xy else 1] for table in tables if table is not None]
    if free is None and cost is None:
        raise _coded(TypeError, "Grid() needs free= or cost=")
    if len(set(shapes)) > 1:
        found = " and ".join(map(str, shapes))
        raise _coded(ValueError, f"the arrays must have one shape, not {found}")
    rule = "free= takes 1 for a free cell and 0 for a wall; give weights as cost="
    return (
        None if free is None else _bytes(free, 1, rule),
        _bytes(cost, 1, rule) if cost is not None and cost.dtype == bool else cost,
        None if kinds is None else _bytes(kinds, 255, "a kind is a whole number from 0 to 255"),
    )


def row(values: ArrayLike, what: str) -> NDArray[np.float64]:
    """One number, or a row of them."""
    array = _real(values, what)
    if array.ndim > 1:
        rule = "give one number, or a row of them"
        raise _coded(ValueError, f"{what} has the shape {array.shape}; {rule}")
    return _dense(array, np.float64)


def heights(values: ArrayLike, size: Sequence[int], is_xy: bool) -> NDArray[np.float64]:
    """A number for each cell, in reading order."""
    array = _real(values, "heights")
    if array.shape != (shape := tuple(size[:: 1 if is_xy else -1])):
        raise _coded(ValueError, f"heights must have the shape {shape}, not {array.shape}")
    return _dense(array.T if is_xy else array, np.float64)


def steps(given: NDArray[Any]) -> NDArray[np.float64]:
    """Two rows of x, y for each step."""
    array = _real(given, "the array of steps")
    is_shaped = array.size == 0 or (array.ndim <= 3 and array.shape[-2:] == (2, 2))
    if array.dtype.kind == "b" or not is_shaped:
        found = f"{array.dtype} of the shape {array.shape}"
        raise _coded(
            ValueError, f"an array of steps has numbers of the shape (n, 2, 2), not {found}"
        )
    return _dense(array.reshape(-1, 2, 2), np.float64)


def pairs(cells: NDArray[Any], size: Sequence[int], is_xy: bool) -> NDArray[np.float64]:
    """A row for each cell; of a mask, for each column and row at which it is true."""
    array = _real(cells, "the array of cells")
    if array.dtype.kind == "b" and array.ndim == 2:
        order = 1 if is_xy else -1
        if array.shape != (shape := tuple(size[::order])):
            raise _coded(ValueError, f"a mask must have the shape {shape}, not {array.shape}")
        array = np.argwhere(array)[:, ::order]
    elif array.dtype.kind == "b" or (
        array.size > 0 and (array.ndim > 2 or array.shape[-1:] != (2,))
    ):
        rule = "a row of x, y for each, or a mask of type bool"
        raise _coded(ValueError, f"an array of cells has {rule}, not the shape {array.shape}")
    return _dense(array.reshape(-1, 2), np.float64)
