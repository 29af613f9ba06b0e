"""The knight's distance on the infinite board."""

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight._engines.searches.closed_form import formula, formula_of_arrays
from bitknight._values import checks, columns
from bitknight._values.errors import LimitError, show
from bitknight._values.public import public


@overload
def knight_distance(dx: int, dy: int) -> int: ...
@overload
def knight_distance(dx: ArrayLike, dy: ArrayLike) -> Any: ...
@public
def knight_distance(dx: Any, dy: Any) -> Any:
    """The fewest knight moves to go `dx` files and `dy` ranks on the infinite board.

    Integers of any size give an int. Arrays and lists broadcast, must fit int64, and give an int64
    array. The result is exact, in constant time.

    >>> bk.knight_distance(2, 2), bk.knight_distance([1, 10**9], 0).tolist()
    (4, [3, 500000000])
    """
    if type(dx) is type(dy) is int:
        return formula(dx, dy)
    if not any(isinstance(d, list | tuple | range) or columns.is_array(d) for d in (dx, dy)):
        return formula(checks.integer(dx, "dx"), checks.integer(dy, "dy"))
    sizes = {"dx": _magnitudes(dx, "dx"), "dy": _magnitudes(dy, "dy")}
    shape = columns.common_shape(sizes)
    moves = formula_of_arrays(*map(np.atleast_1d, sizes.values()))
    return moves.view(np.int64).reshape(shape)


def _magnitudes(offsets: Any, name: str) -> NDArray[np.uint64]:
    def fit(value: SupportsIndex) -> int:
        number = checks.integer(value, name)
        if not -(2**63) <= number < 2**63:
            raise LimitError(
                f"{name} must fit int64 in an array, got {show(number)}; pass two ints"
            )
        return number

    array = columns.integers(offsets, name, fit)
    fit(array.max(initial=0))
    return np.asarray(np.abs(array.astype(np.int64))).view(np.uint64)
