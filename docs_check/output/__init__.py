"""Findings -> what people, programs and agents read."""
