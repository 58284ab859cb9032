from typing import Annotated, Literal

import typer

from docs_bench.cli.shared import project_config


def command(
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the list.")] = "text",
) -> None:
    """Show which agent programs are installed, with their versions."""
    from docs_bench.agents.listing import as_json, as_text, list_programs

    listed = list_programs(project_config(needs_repository=False))
    print(as_json(listed) if output_format == "json" else as_text(listed))
