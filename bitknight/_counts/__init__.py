"""Counting walks and shortest routes.

A BFS lists the squares in reach as the nodes of a graph. A node's count is a sum over its
predecessors, in as many words as it needs (`sums`).

Walks of k moves (`walks`) are counted by dynamic programming, one move at a time, or by powers of
the adjacency matrix, whichever is estimated to cost less. Walks of at most k moves are those of k +
1 from a new node, on which the piece may wait before it starts. If every step advances in one
direction, the graph is acyclic, and one sweep counts all walks when k exceeds the longest.

Shortest routes (`shortest`) are counted by one sweep in BFS order. A table of them can outgrow
memory, so a beam search first finds a lower bound on its largest count, to refuse it early.
"""
