"""Installs, removes and checks our hooks in an agent program's settings files."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docs_check.errors import DocsCheckError
from docs_check.harnesses import Settings, load_harness
from docs_check.install.agent_obstacles import find_obstacle
from docs_check.install.health import Health, probe
from docs_check.install.hook_entries import Call, WrongShapeError, calls, new_document, with_entries, without_entries
from docs_check.install.launcher import agent_entries
from docs_check.install.plan import Remove, Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.text import edit_text

_EXCLUDE_NOTE = "# docs-check init: personal settings"


def plan_agent_hooks(project: Project, harness: str, force: bool) -> list[Step]:
    settings = load_harness(harness).SETTINGS
    entries = agent_entries(harness)
    paste = json.dumps(new_document(settings, entries))
    plan: list[Step] = []
    for name in _file_names(settings):
        path = project.own_file(name)
        before = read_file(path)
        with _reading(name, f"Nothing was written. Mend it and run init again, or paste in: {paste}"):
            after = edit_text(before or b"", lambda text: with_entries(text, settings, entries, force))
        purpose = f"{harness} hooks" + (" for a start in a subfolder" if name == settings.local_path else "")
        if _has_voiding_mark(after, settings):
            after = after.removeprefix(BOM_UTF8)
            purpose += f", without the byte-order mark that {harness} cannot read"
        plan.append(Write(path, before, after, purpose))
        # Equal commands in two files run once, so the next file repeats what this one calls.
        for event, call in _first_calls(after, settings).items():
            if not call.is_ours:
                entries[event] = call.entry
    return plan + _plan_exclusion(project, settings, is_wanted=True)


def plan_agent_hooks_removal(project: Project, harness: str) -> list[Step]:
    settings = load_harness(harness).SETTINGS
    plan: list[Step] = []
    for name, path, before in _files_with_calls(project, settings):
        with _reading(name, "Nothing was removed. Mend it and run uninstall again."):
            after = edit_text(before, lambda text: without_entries(text, settings))
        if not after.decode("utf-8-sig") and not (project.root / name).is_symlink():
            plan.append(Remove(path, f"{harness} hooks"))
        elif after != before:
            plan.append(Write(path, before, after if after.decode("utf-8-sig") else b"{}\n", f"{harness} hooks"))
    return plan + _plan_exclusion(project, settings, is_wanted=False)


def agent_hooks_health(project: Project, harness: str) -> Health | None:
    settings = load_harness(harness).SETTINGS
    names, found = [], dict[str, Call]()
    try:
        for name, _, content in _files_with_calls(project, settings):
            if _has_voiding_mark(content, settings):
                return Health(harness, False, f"{harness} cannot read {name}'s byte-order mark; run `docs-check init`")
            with _reading(name, "Mend it."):
                if in_file := _first_calls(content, settings):
                    names.append(name)
                    found = in_file | found
    except DocsCheckError as error:
        return Health(harness, False, str(error))
    if not found:
        return None
    if problem := _failure(project, settings, found) or find_obstacle(project, harness, found):
        return Health(harness, False, problem)
    if settings.local_path and settings.local_path not in names:
        return Health(harness, True, f"{settings.path}; for a start in a subfolder, run `docs-check init`")
    return Health(harness, True, ", ".join(names))


def _failure(project: Project, settings: Settings, found: dict[str, Call]) -> str | None:
    variables = {settings.project_variable: str(project.root)} if settings.project_variable else {}
    for event in settings.events:
        if event not in found:
            return f"{settings.path} lacks the {event} hook; run `docs-check init`"
        if problem := probe(found[event].command, project.root, variables):
            return problem
    return None


def _has_voiding_mark(content: bytes, settings: Settings) -> bool:
    return content.startswith(BOM_UTF8) and not settings.allows_byte_order_mark


def _file_names(settings: Settings) -> list[str]:
    return [name for name in (settings.path, settings.local_path) if name]


def _files_with_calls(project: Project, settings: Settings) -> Iterator[tuple[str, Path, bytes]]:
    """A file that does not name us is none of our business, even if it is broken."""
    for name in _file_names(settings):
        path = project.root / name
        content = (read_file(path) if path.is_file() else None) or b""
        if b"docs-check" in content or b"docs_check" in content:
            yield name, project.own_file(name), content


def _first_calls(content: bytes, settings: Settings) -> dict[str, Call]:
    text = content.decode("utf-8-sig")
    return {event: call for event in settings.events for call in calls(text, settings, event)[:1]}


@contextmanager
def _reading(name: str, advice: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise DocsCheckError(f"{name}: not UTF-8 text. {advice}") from None
    except json.JSONDecodeError as error:
        raise DocsCheckError(f"{name}:{error.lineno}:{error.colno}: not valid JSON ({error.msg}). {advice}") from None
    except WrongShapeError as error:
        raise DocsCheckError(f"{name}: {error}. {advice}") from None


def _plan_exclusion(project: Project, settings: Settings, is_wanted: bool) -> list[Step]:
    """Keep the personal file out of git, without touching a tracked ignore file."""
    if not settings.local_path:
        return []
    path = project.git_dir / "info/exclude"
    before = read_file(path)
    lines = f"{_EXCLUDE_NOTE}\n/{settings.local_path}\n".encode()
    # At the top, so that it needs no line end after the user's last pattern.
    rest = (before or b"").replace(lines, b"")
    if is_wanted == (rest != (before or b"")):
        return []
    mark = BOM_UTF8 if rest.startswith(BOM_UTF8) else b""
    after = mark + lines + rest.removeprefix(mark) if is_wanted else rest
    return [Write(path, before, after, f"keeps {settings.local_path} out of git")]
