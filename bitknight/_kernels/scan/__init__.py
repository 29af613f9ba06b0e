"""Scanners for text that comes in bulk."""
