"""`docs-check bench task`."""
