"""What a coach hands out: a worksheet to print, its key, and a page to play.

`handouts` checks the arguments, and `exercises` gives puzzles and mazes one interface. `worksheet`
and `play_page` lay out the HTML, and know no rules. A puzzle's task and rules are worded by
`_puzzles/wording.py`.

The page's script holds no rules either. For each position on a shortest solution, Python writes out
the verdict and the reason for every square, and the script looks them up.
"""
