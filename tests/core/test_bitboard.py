import chess
import numba
import numpy as np
import pytest
from samples import SETTLES_LAST, free_mask, names

from bitknight import bitboard
from bitknight.bitboard import FULL, mask


def test_attacks_do_not_wrap_round_the_edge():
    assert names(bitboard.squares(bitboard.attacks(mask("h1")))) == "f2 g3"
    assert [bitboard.attacks(1 << bit) for bit in range(64)] == list(chess.BB_KNIGHT_ATTACKS)


def test_known_distances():
    assert bitboard.distance(FULL, mask("a1"), mask("b2")) == 4
    assert bitboard.distance(FULL, mask("a1"), mask("h8")) == 6
    assert bitboard.distance(free_mask(SETTLES_LAST), mask("b1"), mask("b8")) == 33
    assert bitboard.distance(FULL, mask("a1"), 0) == -1


def test_a_boxed_in_knight_cannot_wait():
    free, a1 = ~mask("b3", "c2"), mask("a1")
    assert [bitboard.can_reach(free, a1, a1, k) for k in (0, 2, 2**64)] == [True, False, False]


def test_a_square_beside_a_blocked_start_may_be_a_dead_end():
    b3 = mask("b3")
    assert [bitboard.can_reach(b3, mask("a1"), b3, k) for k in (1, 3)] == [True, False]


def test_any_integer_is_a_mask_and_results_are_built_in():
    results = (
        bitboard.frontier(~chess.Board().occupied, chess.SquareSet([chess.G1]), np.int8(1)),
        bitboard.can_reach(FULL, np.uint64(2**63), 1, 10**5000),
        bitboard.distance(-1, 1, 2**63),
    )
    assert results == (mask("f3", "h3"), True, 6)
    assert list(map(type, results)) == [int, bool, int]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((1.0, 1, 1), TypeError),
        ((1, True, 1), TypeError),
        ((1, "g1", 1), TypeError),
        ((1, np.ones(2, np.uint64), 1), TypeError),
        ((1, 1, 1.0), TypeError),
        ((1, 1, np.True_), TypeError),
        ((2**64, 1, 1), ValueError),
        ((-(2**64) - 1, 1, 1), ValueError),
        ((1, -1, 1), ValueError),
        ((1, 1, -1), ValueError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error, match="must be"):
        bitboard.frontier(*arguments)


@pytest.mark.parametrize("square", [-1, 64, "i1", "a0", (8, 0), chess.SquareSet(1), True])
def test_mask_refuses_what_is_not_a_square(square):
    with pytest.raises((TypeError, ValueError), match="square"):
        mask(square)


def test_mask_refuses_a_list_which_could_be_one_square_or_two():
    with pytest.raises(TypeError, match=r"mask\(\(1, 6\)\) for one .* mask\(\*\[1, 6\]\)"):
        mask([1, 6])
    assert (mask((1, 6)), mask(1, 6)) == (chess.BB_B7, chess.BB_B1 | chess.BB_G1)
    assert mask([1, 6], [0, 0]) == chess.BB_B7 | chess.BB_A1


def test_jitted_callers():
    @numba.njit
    def frontier(starts, k):
        return bitboard.frontier(bitboard.FULL, starts, k=k)

    assert frontier(np.int64(-(2**63)), 1) == mask("f7", "g6")
    assert frontier(1, -1) == frontier(1, -(2**63)) == 0
    with pytest.raises(numba.TypingError, match="starts must be a 64-bit"):
        frontier(np.int32(-1), 1)
    for wrong in 1.0, True:
        with pytest.raises(numba.TypingError, match="k must be an integer"):
            frontier(1, wrong)


@pytest.mark.slow
def test_a_negative_k_in_a_prange_loop_gives_the_empty_answer(children):
    code = """
        import numba, numpy as np
        from bitknight import bitboard

        @numba.njit(parallel=True)
        def fill(k, out):
            for row in numba.prange(len(k)):
                out[row, 0] = bitboard.can_reach(-1, 1, 1, k[row])
                out[row, 1] = bitboard.frontier(-1, 1, k[row])
                out[row, 2] = bitboard.within(-1, 1, k[row])

        out = np.full((3, 3), 7, np.uint64)
        fill(np.array([-2, -1, 0]), out)
        print(out.tolist())
    """
    assert children.run(code) == "[[0, 0, 0], [0, 0, 0], [1, 1, 1]]"
