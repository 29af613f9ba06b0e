"""Jitted code. It sees only integers and arrays, never validates and never allocates."""
