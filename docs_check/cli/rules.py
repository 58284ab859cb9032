"""`docs-check rules`."""

from typing import Annotated

import typer

from docs_check.errors import DocsCheckError
from docs_check.rules.names import RULE_NAMES, load_rule


def command(rule: Annotated[str | None, typer.Argument(help="The rule to explain in full.")] = None) -> None:
    """List the rules, or explain one."""
    if rule is None:
        for name in RULE_NAMES:
            typer.echo(f"{name:16}{load_rule(name).__doc__.splitlines()[0]}")
    elif rule in RULE_NAMES:
        typer.echo(f"{rule}\n\n{load_rule(rule).__doc__.strip()}")
    else:
        raise DocsCheckError(f"there is no rule {rule!r}. The rules are: {', '.join(RULE_NAMES)}.")
