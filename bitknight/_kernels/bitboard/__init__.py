"""8x8 boards, each in one word."""
