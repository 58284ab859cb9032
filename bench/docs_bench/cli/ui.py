"""`docs-check bench ui`."""

from contextlib import suppress
from typing import Annotated

import typer

from docs_bench.cli.shared import project_config


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="With 0, any free port.")] = 8765,
) -> None:
    """Serve the console on this machine: results, questions and today's audit, in a browser."""
    from docs_bench.console.app import build_console
    from docs_bench.console.server import listen, serve

    console = build_console(project_config())
    with listen(port) as listener, suppress(KeyboardInterrupt):
        host, port = listener.getsockname()
        typer.echo(f"The console is at http://{host}:{port}/ (Ctrl+C stops it)")
        serve(console, listener)
