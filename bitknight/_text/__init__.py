"""What every reader of files shares.

`text` turns bytes into lines, and `skipping` is the one rule for which lines may be skipped.
`tables` cuts a line into cells, and `json_cursor` walks through JSON.
"""
