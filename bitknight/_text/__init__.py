"""Diagrams and queries, read from text. Nothing here runs a search."""
