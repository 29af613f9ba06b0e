"""Chess puzzles: solving, refereeing and making them.

One piece, the *mover*, must meet a goal while the others stand still. The *par* is the fewest
moves that do so. A *landing* is a square that a move ends on, and a *finish* is one that meets the
goal. A *star* is a goal on an empty square.

Solving. Taking a piece changes the board, so the search is a BFS over pairs of a state and a square
(`forward_kernel`). A state is the mask of the goals and pieces collected so far, and for ordered
goals the progress along them. A hash table maps each state to its unvisited squares and its latest
layer. Each depth expands a whole layer, by shifts or by Kogge-Stone fills, and each goal or victim
that it reaches seeds another state. A second pass runs back from the finishes, keeps the layers
that lie on a solution, and counts the solutions in multi-word integers (`backward_kernel`). A
depth-first walk over those layers lists the solutions (`routes_kernel`).

Memory. Both passes work in one array, the arena, whose size limits a search. A search begins in a
small arena, and again in a larger one if that fills (`search`).

Refereeing. The kernels alone decide whether a move is allowed (`rules_kernel`); `referee` only
words the reason. An allowed move is judged by the par before it and after it.

Making. Random positions almost never have a high par, so `make_puzzles` is simulated annealing over
that same solver (`annealing_kernel`). It moves, adds, removes or changes one piece at a time. The
energy is the distance from the wanted par, plus a penalty if the solution is not unique or ignores
a recapture. It then drops each *idle* piece: one without which the par and the uniqueness still
hold. Its budget counts work, not seconds, so a seed gives the same puzzles or the same refusal on
any machine.
"""
