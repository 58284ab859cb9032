"""Our entries in an agent program's settings: {"hooks": {EVENT: [{"hooks": [ENTRY]}]}}."""

import json
import re
from collections.abc import Iterator
from typing import Any

from docs_check.errors import DocsCheckError
from docs_check.harnesses import Settings, load_harness
from docs_check.install import json_text
from docs_check.install.json_text import Place
from docs_check.install.launcher import COMMAND_MARKER, agent_command
from docs_check.install.plan import Step, Write, read_file
from docs_check.install.project import Project
from docs_check.install.text import edit_text

Entry = dict[str, Any]

# A command that does nothing but call our hook, perhaps by another machine's path.
_PLAIN_CALL = re.compile(r"""("[^"]*|'[^']*|\S*)docs-check["']? hook [\w -]+(\|\| true)?""")
_ANY_CALL = re.compile(r"""docs[-_]check["']? hook """)


class _WrongShapeError(Exception):
    pass


def plan_agent_hooks(project: Project, harness: str, force: bool) -> list[Step]:
    settings = load_harness(harness).SETTINGS
    entries: dict[str, Entry] = {
        name: {**settings.options, "command": agent_command(harness, event)} for name, event in settings.events.items()
    }
    path = project.own_file(settings.path)
    before = read_file(path)
    try:
        after = edit_text(before or b"", lambda text: _with_entries(text, settings, entries, force))
    except UnicodeDecodeError:
        problem = ": not UTF-8 text"
    except json.JSONDecodeError as error:
        problem = f":{error.lineno}:{error.colno}: not valid JSON ({error.msg})"
    except _WrongShapeError as error:
        problem = f": {error}"
    else:
        return [Write(path, before, after, f"{harness} hooks")]
    paste = json.dumps({"hooks": {name: [{"hooks": [entry]}] for name, entry in entries.items()}})
    raise DocsCheckError(
        f"{settings.path}{problem}. Nothing was written. Mend it and run init again, or paste in: {paste}"
    )


def _with_entries(text: str, settings: Settings, entries: dict[str, Entry], force: bool) -> str:
    text = text if text.strip() else "{}\n"
    _expect(json_text.parse(text, allow_comments=settings.allows_comments), dict, "the top level")
    for event, entry in entries.items():
        text = _with_entry(text, event, entry, force)
    return text


def _with_entry(text: str, event: str, entry: Entry, force: bool) -> str:
    document = json_text.parse(text)
    group = {"hooks": [entry]}
    if "hooks" not in document:
        return json_text.append(text, (), {event: [group]}, key="hooks")
    if event not in _expect(document["hooks"], dict, "`hooks`"):
        return json_text.append(text, ("hooks",), [group], key=event)
    present = [(place, found, str(found.get("command"))) for place, found in _entries(document["hooks"][event], event)]
    for place, found, command in present:
        if command.endswith(COMMAND_MARKER) or _PLAIN_CALL.fullmatch(command):
            if force and found != entry:
                return json_text.replace(text, place, entry)
            if command != entry["command"]:
                return json_text.replace(text, (*place, "command"), entry["command"])
            return text
    if any(_ANY_CALL.search(command) for _, _, command in present):
        return text  # the user's own command calls us
    return json_text.append(text, ("hooks", event), group)


def _entries(groups: Any, event: str) -> Iterator[tuple[Place, Entry]]:
    for group_index, group in enumerate(_expect(groups, list, f"`hooks.{event}`")):
        name = f"hooks.{event}[{group_index}]"
        entries = _expect(_expect(group, dict, f"`{name}`").get("hooks"), list, f"`{name}.hooks`")
        for index, entry in enumerate(entries):
            yield (
                ("hooks", event, group_index, "hooks", index),
                _expect(entry, dict, f"`{name}.hooks[{index}]`"),
            )


def _expect(value: Any, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise _WrongShapeError(f"{name} must be {'an object' if kind is dict else 'a list'}")
    return value
