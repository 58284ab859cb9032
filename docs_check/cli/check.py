"""`docs-check`."""

import os
import shlex
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from docs_check.errors import DocsCheckError

if TYPE_CHECKING:
    from docs_check.findings import Report


class Format(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"docs-check {version('docs-check')}")
        raise typer.Exit


def command(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH", help="Report only the docs at these paths.")
    ] = None,
    staged: Annotated[bool, typer.Option("--staged", help="Check what is staged for the next commit.")] = False,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Check all work since the merge base with REF.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Audit: find all that is stale today, and the commit that broke it.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="Also name the three passages most likely to be false now.")
    ] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Write the replacements that are certain.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="With --fix: print the diff, and write nothing.")] = False,
    output: Annotated[Format, typer.Option("--format", help="For people, or for programs.")] = Format.text,
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Name the doc lines that the uncommitted change made false.

    Exits with 0 when clean, 1 on findings and 2 when it could not check.
    """
    from docs_check.change.change import extended, uncommitted
    from docs_check.change.git import Git
    from docs_check.config import load_config
    from docs_check.engine import check, check_uncommitted

    if staged + (base is not None) + everything > 1:
        raise DocsCheckError("--staged, --base and --all name different changes. Give one of them.")
    if everything and review:
        raise DocsCheckError("--review ranks passages against one change. Give it without --all.")
    if dry_run and (not fix or output is not Format.text):
        raise DocsCheckError("--dry-run prints the diff of --fix. Give it with --fix, and without --format.")
    git = Git()
    config = load_config(git.root)
    config = config._replace(review="always") if review else config
    wanted = [_from_root(git.root, path) for path in paths or []]
    status = git.status(untracked=not staged)
    if everything:
        from docs_check.audit.run import audit
        from docs_check.cli.progress import progress_bar

        with progress_bar() as progress:
            report = audit(git, status, config, progress)
    elif base is None:
        report = check_uncommitted(git, status, config, staged=staged)
    else:
        report = check(extended(uncommitted(git, status), status.head, git.merge_base(base)), config)
    report = report.within(wanted)
    if fix:
        from docs_check.output.fixes import apply_fixes, as_diff

        if dry_run:
            typer.echo(as_diff(git.root, report, for_terminal=os.isatty(1)), nl=False)
            raise typer.Exit(1 if report.findings else 0)
        report = apply_fixes(git.root, report)
    change = ["--staged"] * staged + ["--all"] * everything + ([] if base is None else ["--base", base])
    typer.echo(_render(report, output, shlex.join(["docs-check", *change, *(paths or [])])))
    raise typer.Exit(1 if report.findings else 0)


def _from_root(root: str, path: str) -> str:
    if not os.path.lexists(path):
        raise DocsCheckError(f"{path} is neither a file, a folder nor a command. See `docs-check --help`.")
    relative = os.path.relpath(os.path.realpath(path), root).replace(os.sep, "/")
    if relative.split("/")[0] == "..":
        raise DocsCheckError(f"{path} lies outside this repository. Run docs-check there.")
    return "" if relative == "." else relative


def _render(report: "Report", output: Format, same_check: str) -> str:
    from docs_check.output.github import as_github
    from docs_check.output.json_report import as_json
    from docs_check.output.text import as_text

    if output is Format.sarif:
        from docs_check.output.sarif import as_sarif

        return as_sarif(report)
    return {Format.text: as_text, Format.json: as_json, Format.github: as_github}[output](report, same_check)
