"""Wires docs-check into a repository. Each part returns a plan; only `plan.apply` writes."""
