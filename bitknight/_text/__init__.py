"""What the readers of files share.

`compressed` opens a file, and `text` turns its bytes into blocks and lines. `comments` is the one
comment that every reader skips. `source` is a place in a stream, for diagrams and tasks. `tables`
cuts a line into cells, and `json_cursor` walks through JSON.
"""
