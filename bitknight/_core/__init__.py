"""The core: can a knight on 8x8 stand on this square after exactly K moves? Read it in this order.

1. `knight_kernel`: the knight's move as shifted masks, the frontier, and its cycle of at most 2.
2. `task_kernel`: the whole task in one call. It writes out the frontiers until they repeat, and
   then answers each query with one look-up.
3. `task`: `answer_queries`, which checks the arguments and words the errors.

A query's text is read by `queries_kernel` if it is plain, and by `queries` if it is not.
`bulk_kernel` does what `task_kernel` does for a run of tasks in a file.

numba compiles the files named `*_kernel.py`. Python calls a `@kernel`, and compiled code calls an
`@inline` helper. A `Word` is an unsigned 64-bit integer, and `scratch(n)` is an array of n words.
"""
