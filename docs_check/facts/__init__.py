"""code -> Facts: what a change took away, renamed or revalued."""
