"""Counting routes, visiting targets and touring a board."""
