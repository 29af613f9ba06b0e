"""Writing text into an array of bytes. Each function returns the index after what it wrote."""

from numba import uint64

from bitknight._jit.jit import Bytes, OutBytes, inline

_ZERO, _ONE, _A = b"01a"


@inline
def put(text: OutBytes, at: int, byte: int) -> int:
    text[uint64(at)] = byte
    return at + 1


@inline
def put_bytes(text: OutBytes, at: int, source: Bytes, start: int, end: int) -> int:
    for offset in range(end - start):
        text[uint64(at + offset)] = source[uint64(start + offset)]
    return at + end - start


@inline
def put_square(text: OutBytes, at: int, square: int) -> int:
    return put(text, put(text, at, _A + (square & 7)), _ONE + (square >> 3))


@inline
def put_number(text: OutBytes, at: int, number: int) -> int:
    """Write a number that is not negative."""
    end = at + 1
    rest = number // 10
    while rest:
        end += 1
        rest //= 10
    for place in range(end - 1, at - 1, -1):
        put(text, place, _ZERO + number % 10)
        number //= 10
    return end


@inline
def put_small_number(text: OutBytes, at: int, number: int) -> int:
    """Write a number below 100, or nothing for -1, without a branch.

    Unwanted digits are written too, past the returned index. The next write must cover them.
    """
    put(text, at, _ZERO + number // 10)
    at += number >= 10
    put(text, at, _ZERO + number % 10)
    return at + (number >= 0)
