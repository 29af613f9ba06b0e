"""From the command line to values: the options that commands share, and what they describe."""
