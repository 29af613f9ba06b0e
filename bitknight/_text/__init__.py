"""Diagrams and queries, read from text. Nothing here runs a search.

`diagram` reads a board in stages. `text` decodes it into lines. `survey` notes what each line could
be, `block` finds the lines that are rows, and `layout` checks the labels round them. `rows` turns
each row into squares, by the `legend`. Lists in JSON or Python go through `literals` instead.
"""
