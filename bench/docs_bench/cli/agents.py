from typing import Annotated, Literal

import typer


def command(
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the list.")] = "text",
) -> None:
    """Show which agent programs are installed, with their versions."""
    from docs_bench.agents.listing import as_json, as_text, list_programs
    from docs_check.change.git import Git
    from docs_check.config import load_config
    from docs_check.errors import DocsCheckError

    try:
        root = Git().root
    except DocsCheckError:  # the list needs no repository
        root = "."
    listed = list_programs(load_config(root))
    print(as_json(listed) if output_format == "json" else as_text(listed))
