"""The comment that every reader knows: a line that opens with `//`."""

ADVICE = "; if this line is a note, // at its start makes it a comment"  # the end of an error


def is_comment(line: str) -> bool:
    return "//" in line and line.lstrip().startswith("//")
