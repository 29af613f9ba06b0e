"""Breadth-first search and Dijkstra's search, on boards of any size."""
