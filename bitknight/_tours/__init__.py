"""Tours: routes that land on every free square once.

For the knight on an open board, Schwenk's theorem says whether there is a closed tour. The board is
cut into blocks of about 10x10, and each block is toured. Neighbouring tours are then joined by
exchanging two moves, with a union-find to tell which are joined already (`blocks`).

Any other tour is searched for (`search`). Two searches take turns. Both follow Warnsdorff's order,
and restart with new tie-breaks.

- One backtracks, and abandons a branch when two squares could each only be the last. A run that
  exhausts its branches proves that there is no tour.
- The other, for reversible pieces, frees a stuck path by Pósa's rotations. If the end z has a move
  back to p, then `... p q ... z` becomes `... p z ... q`, and the path goes on from q. If one end
  stays stuck, the other is rotated until it is back on the start. This proves nothing, but it
  repairs early mistakes that backtracking would take exponential time to reach.
"""
