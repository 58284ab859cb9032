"""Makes questions from the code, never from the docs under test."""
