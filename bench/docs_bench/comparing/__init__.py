"""Compares two versions of the docs: what to ask, when to stop, and the verdict."""
