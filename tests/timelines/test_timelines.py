"""Walls that move. The fuzzer's family "timelines" compares every question with matrix powers."""

import itertools
import pickle
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pytest
from samples import names

import bitknight as bk
from bitknight._values import limits

SHUT = bk.Board(3, 1, blocked="b1")
AJAR = bk.Board(3, 1)
OPEN = np.zeros((2, 3, 4), bool)


def door(*frames, **options):
    return bk.Timeline(frames, piece=bk.WAZIR, **options)


def test_a_move_is_judged_in_the_frame_where_it_ends():
    timeline = door(AJAR, SHUT)
    assert [timeline.distance("a1", "c1", at=at) for at in (0, 1, 10**30 + 1)] == [None, 2, 2]
    hobbled = bk.Timeline([bk.Board(3), bk.Board(3, blocked="a2")], piece=bk.HORSE)
    assert [hobbled.can_reach("a1", "b3", 1, at=at) for at in (0, 1)] == [False, True]


def test_a_wait_needs_its_square_free():
    assert names(door(SHUT, SHUT, AJAR, wait=True).path("a1", "c1")) == "a1 a1 b1 c1"
    crushed = door(AJAR, bk.Board(3, 1, blocked="a1 b1"), AJAR, wait=True)
    assert crushed.path("a1", "c1") is None and not crushed.frontier("a1", 10**18).any()


def test_a_start_need_not_be_free():
    timeline = door(SHUT)
    assert (timeline.distance("b1", "b1"), timeline.distance("b1", "c1")) == (0, 1)
    assert [timeline.can_reach("b1", "b1", k) for k in (0, 2)] == [True, False]


@pytest.mark.parametrize(("loop_from", "times"), [(0, [1, 4, 7]), (1, [1, 3, 5, 7]), (-1, [1])])
def test_where_the_frames_loop(loop_from, times):
    timeline = door(SHUT, AJAR, SHUT, wait=True, loop_from=loop_from)
    assert [k for k in range(8) if timeline.can_reach("a1", "b1", k)] == times


def test_a_route_of_any_length_keeps_time():
    route = door(SHUT, SHUT, AJAR, wait=True).path("a1", "c1", 3 * 10**18)
    assert route.move_count == 3 * 10**18 and names(route[-4:]) == "a1 a1 b1 c1"
    assert pickle.loads(pickle.dumps(route)) == route and len(str(route)) < 200


def test_a_route_shows_the_walls_that_never_move():
    frames = [bk.Board(3, 2, blocked=walls) for walls in ("b1 b2", "b1 b2", "b2")]
    route = door(*frames, wait=True).path("a1", "c1")
    assert str(route).splitlines()[1].split() == ["2", ".", "x", "."]
    assert ElementTree.fromstring(route.to_svg()).tag.endswith("svg")


def test_a_corridor_that_opens_into_a_room_and_narrows_again():
    """The search goes from a list of squares to shifts, and back."""
    blocked = np.ones((60, 900), bool)
    blocked[0, :400] = blocked[:, 400:460] = blocked[-1, 460:] = False
    timeline = bk.Timeline([blocked] * 3, piece=bk.WAZIR, wait=True)
    assert timeline.path("a1", (899, 59)) == bk.Board.from_array(blocked, piece=bk.WAZIR).path(
        "a1", (899, 59)
    )


def test_every_form_of_frames_gives_the_same_timeline():
    frames = np.random.default_rng(1).random((3, 5, 70)) < 0.3

    def one_array_changed_in_place():
        frame = np.empty((5, 70), bool)
        for frame[:] in frames:
            yield frame

    timeline = bk.Timeline(frames)
    for form in (
        frames.tolist(),
        list(frames),
        np.asfortranarray(frames),
        frames[:, ::-1].copy()[:, ::-1],
        map(bk.Board.from_array, frames),
        one_array_changed_in_place(),
    ):
        assert bk.Timeline(form) == timeline
    before = frames.copy()
    frames[:] = True
    assert timeline == bk.Timeline(before) != bk.Timeline(frames)


def test_a_timeline_is_a_value():
    timeline = door(SHUT, AJAR, wait=True, loop_from=-1)
    again = pickle.loads(pickle.dumps(timeline))
    assert len({timeline, again, door(SHUT, AJAR, wait=True, loop_from=1)}) == 1
    assert door(SHUT, AJAR, wait=True) != timeline != door(SHUT, AJAR, loop_from=1)
    assert again.distance("a1", "c1") == 2


def test_it_prints_its_first_frames():
    lines = str(door(SHUT, *[AJAR] * 5, wait=True, loop_from=2)).splitlines()
    assert lines[0] == "<Timeline 3x1, 6 frames, WAZIR, may wait, loops from 2>"
    assert lines[1:5] == ["time 0", *str(SHUT).splitlines(), "time 1"]
    assert lines[-1] == "and 2 more"
    assert str(bk.Timeline([bk.Board(500)])) == "<Timeline 500x500, 1 frame, KNIGHT>"


@pytest.mark.parametrize(
    ("frames", "options", "error", "message"),
    [
        ([], {}, ValueError, "at least one frame"),
        (OPEN[:0], {}, ValueError, "at least one frame"),
        ([SHUT, bk.Board(2)], {}, ValueError, "frame 0 is 3x1 and frame 1 is 2x2"),
        (OPEN[0], {}, ValueError, r"\[time, rank, file\] with squares, got shape \(3, 4\)"),
        (OPEN[:, :0], {}, ValueError, "with squares"),
        ([[[True], [True, False]]], {}, ValueError, "frame 0 .* rows differ"),
        (["..#"], {}, ValueError, "frame 0 must be an array .* got '..#'"),
        (OPEN.astype(np.uint8), {}, TypeError, "bool array, got uint8"),
        (np.ma.array(OPEN, mask=True), {}, ValueError, "masked"),
        (SHUT, {}, TypeError, "a list of boards"),
        ({SHUT, AJAR}, {}, TypeError, "a list of boards"),
        ([bk.Board(3, piece=bk.KING)], {}, ValueError, "pass piece=KING"),
        (OPEN, {"loop_from": 2}, ValueError, "from 0 to 1, or from -2 to -1"),
        (OPEN, {"loop_from": -3}, ValueError, "loop_from"),
        (OPEN, {"loop_from": 1.0}, TypeError, "loop_from"),
        (OPEN, {"wait": "no"}, TypeError, "wait"),
        (OPEN, {"piece": "king"}, TypeError, "piece"),
        ([bk.Board(10**9)], {}, bk.LimitError, "1 of 1000000000x1000000000"),
        (np.broadcast_to(False, (10**7, 2, 2)), {}, bk.LimitError, "10,000,000 of 2x2"),
    ],
)
def test_bad_timelines(frames, options, error, message):
    with pytest.raises(error, match=message):
        bk.Timeline(frames, **options)


def peak_memory(work):
    work()  # which loads the kernels
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_too_many_frames_are_refused_before_any_is_copied():
    def work():
        with pytest.raises(bk.LimitError, match="3 of 20000x20000"):
            bk.Timeline([bk.Board(20_000)] * 3)

    assert peak_memory(work) < 10**6


def test_a_short_route_takes_a_few_bits_a_pair():
    def work():
        timeline = bk.Timeline([bk.Board(2000)] * 16)
        assert names(timeline.path("a1", "b3")) == "a1 b3"

    assert peak_memory(work) < 16 * 2000**2 // 2


def test_a_long_search_of_small_frames_takes_a_few_bytes_a_pair():
    frames = np.zeros((20_000, 8, 8), bool)
    frames[:-1, 7, 7] = True
    timeline = bk.Timeline(frames, wait=True)
    assert timeline.path("a1", "h8").move_count == 19_999
    assert peak_memory(lambda: timeline.path("a1", "h8")) < 8 * frames.size


def test_endless_frames_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "FLOOD_SQUARES", 10**5)
    with pytest.raises(bk.LimitError, match="given only once"):
        bk.Timeline(itertools.cycle([SHUT, AJAR]))


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda t: t.distance("a1", "e1"), ValueError, "target 'e1' is off the 4x3 board"),
        (lambda t: t.path("a1", "b3", at=-1), ValueError, "at must be at least 0"),
        (lambda t: t.path("a1", "b3", -1), ValueError, "k must be at least 0"),
        (lambda t: t.can_reach("a1", "b3", 1.0), TypeError, "k must be an integer"),
        (lambda t: t.frontier(OPEN[0].T, 1), ValueError, "3x4 board, but the frames are 4x3"),
        (lambda t: t.frontier(np.zeros((3, 4)), 1), TypeError, "start must be a bool array"),
    ],
)
def test_bad_questions(ask, error, message):
    with pytest.raises(error, match=message):
        ask(bk.Timeline(OPEN))
