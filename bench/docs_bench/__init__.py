"""Measures, with real agent programs, whether a doc edit made agents more accurate or cheaper."""
