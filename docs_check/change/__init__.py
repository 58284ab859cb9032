"""git -> Change: two snapshots of a repository's files."""
