"""What each occurrence of a word does in a code or config file."""

from docs_check.facts.syntax.source_file import SourceFile

__all__ = ["SourceFile"]
