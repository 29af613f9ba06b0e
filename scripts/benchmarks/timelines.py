"""Walls that move, and the stepper that still boards share with them."""

import numpy as np

import bitknight as bk
from benchmarks.boards import scattered
from benchmarks.harness import RATIO_HEADINGS, c, extra_memory, race, versus

PAD = 2
PIECES = {"knight": {}, "waiting_wazir": {"piece": bk.WAZIR, "wait": True}}


def flickering(size, count, density=0.2):
    """Each frame has walls of its own. The two corners are kept clear."""
    frames = np.random.default_rng(size).random((count, size, size), np.float32) < density
    frames[:, :3, :3] = frames[:, -3:, -3:] = False
    return frames


def blizzards(height=37, width=102):
    """A walled valley with a gap at each end, in which walls drift four ways and wrap round."""
    inside = height - 2, width - 2
    kinds = np.random.default_rng(1).choice(5, inside, p=[0.1, 0.225, 0.225, 0.225, 0.225])
    frames = np.ones((np.lcm(*inside), height, width), bool)
    for time, frame in enumerate(frames):
        drifts = enumerate([(time, 0), (-time, 0), (0, time), (0, -time)], 1)
        drifted = [np.roll(kinds == kind, by, (0, 1)) for kind, by in drifts]
        frame[1:-1, 1:-1] = np.any(drifted, axis=0)
    frames[:, 0, 1] = frames[:, -1, -2] = False
    return frames


def corridor(size, count):
    """One winding lane, with a few doors that are each shut in one frame."""
    frames = flickering(size, count, 0.02)
    frames[1:] &= frames.cumsum(axis=0)[:-1] == 0
    frames[:, 1::2] = True
    frames[:, 1::4, -1] = frames[:, 3::4, 0] = False
    return frames


def queue_search(frames, piece, start, target, is_prepared):
    """The C peer, with its scratch space made beforehand, and its padded frames if prepared."""
    count, height, width = frames.shape
    padded = np.pad(~frames, [(0, 0), (PAD, PAD), (PAD, PAD)])
    unvisited = np.empty_like(padded)
    queues = np.empty(2 * padded[0].size, np.int32)
    stride = width + 2 * PAD
    ends = [(rank + PAD) * stride + file + PAD for file, rank in (start, target)]

    def run():
        if is_prepared:
            np.copyto(unvisited, padded)
        else:
            c("pad_frames", count, height, width, frames, unvisited)
        return c(f"timed_{piece}", count, padded[0].size, stride, unvisited, queues, *ends)

    return run


def distance(label, frames, piece, start=(0, 0), target=None, is_prepared=True):
    target = target or (frames.shape[2] - 1, frames.shape[1] - 1)
    prepared = bk.Timeline(frames, **PIECES[piece])

    def ours():
        timeline = prepared if is_prepared else bk.Timeline(frames, **PIECES[piece])
        return timeline.distance(start, target)

    times = race(ours, queue_search(frames, piece, start, target, is_prepared), seconds=1.5)
    return versus(f"`Timeline.distance`, {label}", times[0], "C queue", times[1])


def distances():
    for size in 10, 100, 1000:
        yield distance(f"a knight, {size}x{size} with 4 frames", flickering(size, 4), "knight")
    label = "a wazir that may wait, 37x102 with 700 frames, construction included"
    yield distance(label, blizzards(), "waiting_wazir", (1, 0), (100, 36), is_prepared=False)
    label = "a wazir that may wait, a corridor of 301x301 with 4 frames"
    yield distance(label, corridor(301, 4), "waiting_wazir")


def frontiers():
    timeline = bk.Timeline(flickering(30, 12))
    times = race(
        lambda: timeline.frontier("a1", 10**18),
        lambda: timeline.frontier("a1", 1000),
        seconds=1,
        same=None,
    )
    work = "`Timeline.frontier`, 30x30 with 12 frames, K = 10^18"
    yield versus(work, times[0], "K = 1000", times[1])

    for size in 1000, 2000:
        blocked = scattered(size, 0.2)
        horse = bk.Board.from_array(blocked, piece=bk.HORSE)
        knight = bk.Board.from_array(blocked)
        centre = size // 2, size // 2
        times = race(
            lambda board=horse, start=centre: board.flood(start).frontier(10**18),
            lambda board=knight, start=centre: board.flood(start).frontier(10**18),
            seconds=1.5,
            same=None,
        )
        work = f"The horse's `flood` and `frontier(10**18)`, {size}x{size}"
        yield versus(work, times[0], "the knight's, which needs no stepping", times[1])


def timelines():
    yield from (RATIO_HEADINGS, *distances(), *frontiers())


def memory():
    warm = "bk.Timeline([bk.Board(9)] * 2).path('a1', 'h8')"
    used = extra_memory(warm, "bk.Timeline([bk.Board(8000)] * 16).path('a1', 'b3')")
    work = "`Timeline.path` of one move, 8000x8000 with 16 frames, construction included"
    yield work, f"{used / (16 * 8000**2):.2f} bytes a pair"

    setup = (
        f"{warm}\nframes = np.zeros((100_000, 8, 8), bool); frames[:-1, 7, 7] = True\n"
        "timeline = bk.Timeline(frames, wait=True)"
    )
    used = extra_memory(setup, "timeline.path('a1', 'h8')")
    work = "`Timeline.path` through every pair, 8x8 with 100,000 frames"
    yield work, f"{used / (100_000 * 64):.1f} bytes a pair"
