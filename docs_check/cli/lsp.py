"""`docs-check lsp`."""

from typing import Annotated

import typer


def command(
    _stdio: Annotated[bool, typer.Option("--stdio", help="Changes nothing; some editors always pass it.")] = False,
) -> None:
    """Serve findings to an editor, as a language server on stdio."""
    from docs_check.lsp.server import serve

    serve()
