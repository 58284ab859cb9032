"""The passages that a change most likely made false, although every name in them still exists."""
