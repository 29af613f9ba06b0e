"""Counting walks and shortest routes."""
