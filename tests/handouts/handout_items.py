"""Puzzles and mazes that the tests hand out."""

import bitknight as bk

TITLE = '<script>alert("$DATA")</script> & $TITLE'
LONG_TITLE = "The Tuesday group of the Under Elevens, and their homework for the first week"
CHAIN = "8/8/2p5/3p4/8/8/8/3R4"


def chain():
    return bk.Puzzle(CHAIN, "d1", "capture_all", avoid="attacks")


def maze():
    return bk.parse_diagram("...T\n.x..\n....\nN...")


def black():
    """A puzzle for Black, with long rules."""
    fen = "4k3/8/2P5/5B2/8/8/1r6/4K3"
    return bk.Puzzle(fen, "b2", "b5 f5 f7", avoid="hanging", ordered=True)
