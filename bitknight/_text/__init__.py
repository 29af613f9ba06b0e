"""Reading text. Nothing here runs a search.

Every reader shares `text`, which decodes, `skipping`, which says what lines may be skipped, and
`tables` and `json_cursor`.

`diagram` reads a board in stages. `survey` notes what each line could be, and `layout` finds the
rows and checks the labels round them. `rows` turns each row into squares, by the `legend`. A board
in lists is found by `literals` instead.
"""
