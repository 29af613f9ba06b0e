"""Each check puts one case to bitknight, and yields (entry point, its answer, the oracle's)."""

import itertools
from random import Random

import chess
import numba
import numpy as np

import bitknight as bk
from bitknight import batch, bitboard
from fuzzing.chess_oracle import chess_view, pin_and_threat
from fuzzing.engine_seams import with_small_seams
from fuzzing.oracle import KNIGHT, Oracle


def mask(squares):
    return sum(1 << 8 * rank + file for file, rank in set(squares))


def points(squares):
    return [tuple(square) for square in squares]


def marked(array):
    return {(file, rank) for rank, file in np.argwhere(array).tolist()}


def board_of(case):
    piece = bk.Piece(case.steps, via=dict(case.via))
    return bk.Board(case.width, case.height, blocked=case.blocked, piece=piece)


def word_answers(case):
    oracle = case.oracle()
    distances = oracle.distances(case.starts)
    frontier = oracle.frontier(case.starts, case.k)
    hops = {(file + x, rank + y) for file, rank in case.starts for x, y in KNIGHT}
    return {
        "attacks": mask(hops & set(oracle.squares)),
        "frontier": mask(frontier),
        "within": mask(square for square, moves in distances.items() if moves <= case.k),
        "can_reach": any(target in frontier for target in case.targets),
        "distance": min((distances[t] for t in case.targets if t in distances), default=-1),
        "distance_maps": oracle.table(distances, -1),
    }


def ask(module, free, starts, targets, k):
    return {
        "attacks": module.attacks(starts),
        "frontier": module.frontier(free, starts, k),
        "within": module.within(free, starts, k),
        "can_reach": module.can_reach(free, starts, targets, k),
        "distance": module.distance(free, starts, targets),
    }


@numba.njit
def ask_jitted(free, starts, targets, k):
    return (
        bitboard.attacks(starts),
        bitboard.frontier(free, starts, k),
        bitboard.within(free, starts, k),
        bitboard.can_reach(free, starts, targets, k),
        bitboard.distance(free, starts, targets),
    )


def words(case):
    expected = word_answers(case)
    arguments = mask(case.blocked) ^ (2**64 - 1), mask(case.starts), mask(case.targets), case.k
    for name, answer in ask(bitboard, *arguments).items():
        yield f"bitboard.{name}", answer, expected[name]
    if case.k < 2**64:
        for name, answer in zip(expected, ask_jitted(*map(np.uint64, arguments)), strict=False):
            yield f"bitboard.{name} in @njit", answer, expected[name]

    # The case takes one row among strangers, whose lanes finish before it and after it.
    random = Random(case.salt)
    size = random.choice([1, 3, 16, 17, 35])
    row = random.randrange(size)
    rows = [
        (random.getrandbits(64), 1 << random.randrange(64), 1 << random.randrange(64), 2**i - i)
        for i in range(size)
    ]
    rows[row] = arguments
    columns = [np.array(c, np.uint64) if max(c) < 2**64 else c for c in zip(*rows, strict=True)]
    answers = ask(batch, *columns) | {"distance_maps": batch.distance_maps(*columns[:2])}
    for name, answer in answers.items():
        yield f"batch.{name}", answer[row].tolist(), expected[name]

    if len(case.starts) == 1 and case.starts[0] not in case.blocked:
        marks = dict.fromkeys(case.blocked, "x") | {case.starts[0]: "N"}
        diagram = ["".join(marks.get((f, r), ".") for f in range(8)) for r in range(7, -1, -1)]
        queries = [f"{'abcdefgh'[file]}{rank + 1} {case.k}" for file, rank in case.targets]
        letters = "".join("NY"[bool(mask([t]) & expected["frontier"])] for t in case.targets)
        yield "answer_queries", bk.answer_queries(diagram, queries), letters


def route_facts(route, oracle, last_stops=None):
    """The ends and the length of a route, and whether its moves are legal."""
    if route is None:
        return None
    head = points(route[:3000])
    tail = points(route[-9:])
    if last_stops is not None and route.move_count:  # the last move is a capture
        is_legal = (
            tail[-2] in last_stops and oracle.is_walk(head[:-1]) and oracle.is_walk(tail[:-1])
        )
    else:
        is_legal = oracle.is_walk(head) and oracle.is_walk(tail)
    return head[0], tail[-1], route.move_count, is_legal


def questions(name, asker, start, target, k, distance, is_reached, facts):
    """`asker(method, *arguments)` calls a Board or a Reach."""
    shortest = None if distance is None else (start, target, distance, True)
    yield f"{name}.distance", asker("distance", target), distance
    yield f"{name}.path", facts(asker("path", target)), shortest
    yield f"{name}.explain", asker("explain", target).startswith("reach"), distance is not None
    yield f"{name}.can_reach", asker("can_reach", target, k), is_reached
    exact = (start, target, k, True) if is_reached else None
    yield f"{name}.path with k", facts(asker("path", target, k)), exact
    reason = asker("explain", target, k)
    yield f"{name}.explain with k", reason.startswith("reachable"), is_reached
    if distance is not None and not is_reached:
        later = asker("can_reach", target, 10**18 + k % 2)
        is_true = {
            "too far": k < distance or later,
            "wrong parity": not any(
                asker("can_reach", target, n) for n in range(k % 2, min(k, 40), 2)
            ),
            "cannot move": not later,
            "wrong length": k > distance,
            "blocked": not later,
        }
        yield f"{name}.explain with k ({reason})", is_true.get(reason.split(":")[0]), True


def each_square(name, reach, oracle, k, frontier_at):
    """`can_reach_each` for all squares, and several k."""
    moves = [k % 2**63, k % 7, k % 2, k % 7 + 1]
    files, ranks = np.arange(oracle.width), np.arange(oracle.height)[:, None]
    found = reach.can_reach_each(files, ranks, [[[k]] for k in moves])
    yield f"{name}.can_reach_each, k={moves}", [*map(marked, found)], [*map(frontier_at, moves)]


def arrays_of_squares(case, board, oracle):
    """Collections as bool arrays. Some hold most of the board."""
    random = Random(case.salt)
    starts = {*case.starts, *random.choices(oracle.squares, k=random.choice([0, 0, 5, 200]))}
    targets = {*case.targets, *random.choices(oracle.squares, k=random.choice([0, 0, 200]))}

    def array(squares):
        return np.array(oracle.table(dict.fromkeys(squares, True), False))

    made = bk.Board(case.width, case.height, blocked=array(case.blocked), piece=board.piece)
    yield "Board(blocked=array)", made, board
    changed = board.changed(
        block=array(starts), free=random.choice([array, list])(targets - starts)
    )
    yield "Board.changed by arrays", marked(changed.to_array()), case.blocked - targets | starts

    from_first = oracle.distances(case.starts[:1])
    route = board.nearest(case.starts[0], array(targets))
    least = min((from_first[target] for target in targets if target in from_first), default=None)
    facts = route and (route.move_count, tuple(route.target) in targets)
    yield "Board.nearest of an array", facts, None if least is None else (least, True)

    reach = board.flood(starts=array(starts))
    name = f"flood(starts=array of {sorted(starts)})"
    frontier = oracle.frontier(starts, case.k)
    yield f"{name}.starts", points(reach.starts), sorted(starts, key=lambda p: p[::-1])
    yield f"{name}.distances", reach.distances.tolist(), oracle.table(oracle.distances(starts), -1)
    yield f"{name}.frontier", marked(reach.frontier(case.k)), frontier
    yield from each_square(name, reach, oracle, case.k, lambda k: oracle.frontier(starts, k))
    for target in case.targets:
        yield f"{name}.can_reach", reach.can_reach(target, case.k), target in frontier
        facts = route_facts(reach.path(target, case.k), oracle)
        expected = (True, target, case.k, True) if target in frontier else None
        yield f"{name}.path", facts and (facts[0] in starts, *facts[1:]), expected


@with_small_seams
def boards(case):
    oracle = case.oracle()
    board = board_of(case)
    start = case.starts[0]
    distances = oracle.distances([start])
    frontier = oracle.frontier([start], case.k)
    reach = board.flood(start)
    yield "Board.to_array", marked(board.to_array()), case.blocked
    yield (
        "Board.moves",
        points(board.moves(start)),
        sorted(oracle.moves[start], key=lambda p: p[::-1]),
    )
    for target in case.targets:
        truth = case.k, distances.get(target), target in frontier
        for name, asker in (
            ("Board", lambda method, *rest: getattr(board, method)(start, *rest)),
            ("Reach", lambda method, *rest: getattr(reach, method)(*rest)),
        ):
            yield from questions(
                name, asker, start, target, *truth, lambda r: route_facts(r, oracle)
            )
    for target in set(case.targets) & set(distances):
        straightest = oracle.straightest_route(start, target, distances)
        yield "Reach.path, square by square", points(reach.path(target)), straightest
    yield "Reach.distances", reach.distances.tolist(), oracle.table(distances, -1)
    yield (
        "Reach.within",
        marked(reach.within(case.k)),
        {s for s in distances if distances[s] <= case.k},
    )
    yield "Reach.frontier", marked(reach.frontier(case.k)), frontier
    yield from each_square("Reach", reach, oracle, case.k, lambda k: oracle.frontier([start], k))
    yield from arrays_of_squares(case, board, oracle)
    yield "parse_diagram", marked(bk.parse_diagram(str(board)).board.to_array()), case.blocked

    plan = Random(case.salt).choices("LRUD", k=30)
    here = start
    for letter in plan:
        x, y = {"L": (-1, 0), "R": (1, 0), "U": (0, 1), "D": (0, -1)}[letter]
        here = (here[0] + x, here[1] + y) if (here[0] + x, here[1] + y) in oracle.free else here
    yield "follow_plan", tuple(bk.follow_plan(board, start, plan)), here


PLANE = Oracle(161, 161).distances([(80, 80)])


def infinite(case):
    offsets = [(a - c, b - d) for (a, b), (c, d) in itertools.product(case.starts, case.targets)]
    expected = [PLANE[80 + dx, 80 + dy] for dx, dy in offsets]
    yield "knight_distance", [bk.knight_distance(*offset) for offset in offsets], expected
    yield "knight_distance of arrays", bk.knight_distance(*np.array(offsets).T).tolist(), expected


def positions(case):
    position = case.chess_board()
    avoid = Random(case.salt).choice(["none", "pawns", "attacks", "hanging", "exchange"])
    squares = list(chess.SquareSet(position.knights))
    views = {square: chess_view(position, square, avoid) for square in squares}
    expected = [(position.color_at(s), 1 << s, *map(mask, views[s])) for s in squares]
    for name, many in (
        ("from_fens", bk.Positions.from_fens([position.fen()])),
        ("from_chess", bk.Positions.from_chess([position])),
    ):
        knights = many.each_knight(avoid=avoid)
        columns = knights.color, knights.starts, knights.free, knights.capturable
        found = list(zip(*(column.tolist() for column in columns), strict=True))
        yield f"Positions.{name}.each_knight, avoid={avoid}", found, expected
    found = list(zip(knights.is_pinned.tolist(), knights.is_threatened.tolist(), strict=True))
    yield "is_pinned, is_threatened", found, [pin_and_threat(position, s) for s in squares]

    start = case.starts[0]
    if 8 * start[1] + start[0] not in views:
        return
    free, capturable = views[8 * start[1] + start[0]]
    one = bk.Position.from_fen(position.fen())
    yield f"Position.board, avoid={avoid}", one.board(start, avoid=avoid).to_mask(), mask(free)

    oracle = Oracle(8, 8, set(itertools.product(range(8), repeat=2)) - free)
    stops = {end: {(end[0] + x, end[1] + y) for x, y in KNIGHT} for end in capturable}
    quiet = oracle.distances([start])
    takes = {end: [quiet[s] + 1 for s in stops[end] if s in quiet] for end in capturable}
    distances = quiet | {end: min(moves) for end, moves in takes.items() if moves}

    def frontier_at(k):
        before = oracle.frontier([start], k - 1) if k else set()
        return oracle.frontier([start], k) | {end for end in stops if stops[end] & before}

    frontier = frontier_at(case.k)
    reach = one.flood(start, avoid=avoid, capture=True)
    name = f"Position.flood(avoid={avoid}, capture=True)"
    yield f"{name}.distances", reach.distances.tolist(), oracle.table(distances, -1)
    yield f"{name}.frontier", marked(reach.frontier(case.k)), frontier
    yield from each_square(name, reach, oracle, case.k, frontier_at)
    for target in case.targets:
        yield from questions(
            name,
            lambda method, *rest: getattr(reach, method)(*rest),
            *(start, target, case.k, distances.get(target), target in frontier),
            lambda route, target=target: route_facts(route, oracle, stops.get(target)),
        )


@with_small_seams
def counts(case):
    oracle = case.oracle()
    board = board_of(case)
    start = case.starts[0]
    target = case.targets[0]
    random = Random(case.salt)
    mod = random.choice([1, 2, 10**9 + 7, 2**32, 2**32 + 1, 2**63, 2**63 + 1, 10**30])
    k = case.k if case.k < 200 else random.randrange(200)
    exact = oracle.walk_counts(start, k)
    yield f"walk_counts, k={k}", bk.walk_counts(board, start, k).tolist(), oracle.table(exact, 0)
    yield f"count_walks, k={k}", bk.count_walks(board, start, target, k), exact[target]
    found = bk.count_walks(board, start, None, k, mod=mod)
    yield f"count_walks to anywhere, k={k}, mod={mod}", found, exact.total() % mod
    if len(oracle.squares) <= 16:
        table = oracle.table(oracle.walk_counts_modulo(start, case.k, mod), 0)
        yield (
            f"walk_counts, mod={mod}",
            bk.walk_counts(board, start, case.k, mod=mod).tolist(),
            table,
        )
        found = bk.count_walks(board, start, target, case.k, mod=mod)
        yield f"count_walks, mod={mod}", found, table[target[1]][target[0]]

    distances = oracle.distances([start])
    by_length = {moves: oracle.walk_counts(start, moves) for moves in set(distances.values())}
    shortest = {square: by_length[moves][square] for square, moves in distances.items()}
    table = bk.shortest_path_counts(board, start).tolist()
    yield "shortest_path_counts", table, oracle.table(shortest, 0)
    table = bk.shortest_path_counts(board, start, mod=mod).tolist()
    reduced = {square: count % mod for square, count in shortest.items()}
    yield f"shortest_path_counts, mod={mod}", table, oracle.table(reduced, 0)
    found = bk.count_shortest_paths(board, start, target, mod=mod)
    yield f"count_shortest_paths, mod={mod}", found, reduced.get(target, 0)
    found = bk.count_shortest_paths(board, start, target)
    yield "count_shortest_paths", found, shortest.get(target, 0)
    if by_length[distances.get(target, 0)].total() < 3000:
        walks = [
            walk for walk in oracle.walks(start, distances.get(target, 0)) if walk[-1] == target
        ]
        walks.sort(key=lambda walk: [square[::-1] for square in walk])
        yield "shortest_paths", list(map(points, bk.shortest_paths(board, start, target))), walks

    for ordered in False, True:
        route = bk.visit(board, start, list(case.targets), ordered=ordered)
        moves = oracle.visit(start, case.targets, ordered=ordered)
        yield f"visit, ordered={ordered}", route and route.move_count, moves
        if route:
            squares = points(route)
            rest = iter(squares)
            wanted = [square for square, _ in itertools.groupby(case.targets)]
            lands = all(square in (rest if ordered else squares) for square in wanted)
            is_sound = squares[0] == start and oracle.is_walk(squares) and lands
            yield f"visit's route {squares} is sound", is_sound, True
