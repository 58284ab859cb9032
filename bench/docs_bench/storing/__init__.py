"""A run's results on disk, and the figures computed from them."""
