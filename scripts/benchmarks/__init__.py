"""The workloads and the peers behind scripts/bench.py."""
