"""Carries out a run: its arms, its plan, its budget and each trial."""
