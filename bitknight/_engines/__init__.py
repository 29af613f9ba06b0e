"""Searching a board of any size. Start reading at strategy.py and exact_k.py.

Arguments are already checked, and a square is a plain (file, rank) pair.
"""
