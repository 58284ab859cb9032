class DocsCheckError(Exception):
    """Something the user can mend. The message is one line that names the cause and the fix."""
