"""Finds, adds and removes our entries in the text of an agent program's settings."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from docs_check.harnesses import Settings
from docs_check.install import json_text
from docs_check.install.json_text import Place
from docs_check.install.launcher import COMMAND_MARKER

Entry = dict[str, Any]

# A command that does nothing but call our hook, perhaps by another machine's path.
_PLAIN_CALL = re.compile(r"""("[^"]*|'[^']*|\S*)docs-check["']? hook [\w -]+(\|\| true)?""")
_ANY_CALL = re.compile(r"""docs[-_]check["']? hook """)


class WrongShapeError(Exception):
    pass


class Call(NamedTuple):
    """An entry that runs our hook."""

    place: Place
    entry: Entry
    command: str
    is_ours: bool  # if not, the user wrote a command of their own around it


def new_document(settings: Settings, entries: dict[str, Entry]) -> dict[str, object]:
    return {**_version(settings), "hooks": {event: [_item(settings, entry)] for event, entry in entries.items()}}


def calls(text: str, settings: Settings, event: str) -> list[Call]:
    found = []
    for place, entry in _entries(_document(text, settings).get("hooks", {}).get(event, []), settings, event):
        command = str(entry.get(settings.command_key))
        is_ours = command.endswith(COMMAND_MARKER) or bool(_PLAIN_CALL.fullmatch(command))
        if is_ours or _ANY_CALL.search(command):
            found.append(Call(place, entry, command, is_ours))
    return found


def with_entries(text: str, settings: Settings, entries: dict[str, Entry], force: bool) -> str:
    text = text if text.strip() else "{}\n"
    # Other settings without a version may be in an old format, which the program has yet to convert.
    if settings.version and set(_document(text, settings)) <= {"hooks"}:
        text = json_text.append(text, (), settings.version[1], key=settings.version[0])
    for event, entry in entries.items():
        text = _with_entry(text, settings, event, entry, force)
    return text


def without_entries(text: str, settings: Settings) -> str:
    """Empty if nothing of the user's is left."""
    before = text
    for event in settings.events:
        while ours := [call for call in calls(text, settings, event) if call.is_ours]:
            text = json_text.remove(text, _outermost(json_text.parse(text), ours[0].place))
    is_bare = "".join(text.split()) in ("{}", json.dumps(_version(settings), separators=(",", ":")))
    return "" if is_bare and text != before else text


def _with_entry(text: str, settings: Settings, event: str, entry: Entry, force: bool) -> str:
    present = calls(text, settings, event)
    if ours := next((call for call in present if call.is_ours), None):
        command = entry[settings.command_key]
        if force and ours.entry != entry:
            return json_text.replace(text, ours.place, entry)
        if ours.command != command:
            return json_text.replace(text, (*ours.place, settings.command_key), command)
    if present:
        return text
    document, item = json_text.parse(text), _item(settings, entry)
    if "hooks" not in document:
        return json_text.append(text, (), {event: [item]}, key="hooks")
    if event not in document["hooks"]:
        return json_text.append(text, ("hooks",), [item], key=event)
    return json_text.append(text, ("hooks", event), item)


def _outermost(document: Any, place: Place) -> Place:
    """The largest container around the entry at `place` that holds no other hook, or else the entry."""
    while len(place) > 1:
        container = document
        for part in place[:-1]:
            container = container[part]
        is_group = len(place) > 2 and place[-1] == "hooks"  # its matcher means nothing without hooks
        if len(container) > 1 and not is_group:
            break
        place = place[:-1]
    return place


def _version(settings: Settings) -> dict[str, int]:
    return dict([settings.version] if settings.version else [])


def _item(settings: Settings, entry: Entry) -> Entry:
    return {"hooks": [entry]} if settings.is_grouped else entry


def _document(text: str, settings: Settings) -> Any:
    document = json_text.parse(text if text.strip() else "{}", allow_comments=settings.allows_comments)
    for key in _expect(document, dict, "the top level"):
        if settings.root_keys and key not in settings.root_keys:
            raise WrongShapeError(f"the key {key!r} makes the agent program ignore this file")
    _expect(document.get("hooks", {}), dict, "`hooks`")
    return document


def _entries(items: Any, settings: Settings, event: str) -> Iterator[tuple[Place, Entry]]:
    for position, item in enumerate(_expect(items, list, f"`hooks.{event}`")):
        name, place = f"hooks.{event}[{position}]", ("hooks", event, position)
        _expect(item, dict, f"`{name}`")
        if not settings.is_grouped:
            yield place, item
            continue
        for index, entry in enumerate(_expect(item.get("hooks"), list, f"`{name}.hooks`")):
            yield (*place, "hooks", index), _expect(entry, dict, f"`{name}.hooks[{index}]`")


def _expect(value: Any, kind: type, name: str) -> Any:
    if not isinstance(value, kind):
        raise WrongShapeError(f"{name} must be {'an object' if kind is dict else 'a list'}")
    return value
