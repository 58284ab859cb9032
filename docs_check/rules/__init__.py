"""Facts x Mentions -> Findings. One rule a file: its docstring explains it, and `check` yields findings."""
