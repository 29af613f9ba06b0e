"""The oracles, the random cases and the checks behind scripts/stress.py."""
