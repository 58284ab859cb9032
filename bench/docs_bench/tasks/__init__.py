"""Change tasks: the second kind of case."""
