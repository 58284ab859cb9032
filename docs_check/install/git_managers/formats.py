"""Reads and edits the text of a config. Text that cannot be parsed raises ValueError."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import tomlkit
from yaml_edit import Document, YamlFile

from docs_check.install.git_managers.entry import Addition, Place, at, put, shorten
from docs_check.install.git_managers.shell import BLOCK_PATTERN
from docs_check.install.launcher import BLOCK_END, BLOCK_START

_JSON_STRING_OR_EXTRA = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[]}])', re.DOTALL)


class Format(NamedTuple):
    """An edit is only an attempt: the caller parses its result, and drops it unless that is what was meant."""

    parse: Callable[[str], Any]
    dump: Callable[[Any], str]
    add: Callable[[str, Addition], str]
    replace: Callable[[str, Addition], str]
    remove: Callable[[str, Place], str]


def _parse_yaml(text: str) -> Any:
    documents = YamlFile.parse(text)
    if not len(documents):
        return {}
    for flaw in documents[0].validate():
        if flaw.rule == "invalid_tab_usage":  # yaml-edit reads on, the managers do not
            raise ValueError(f"{flaw.message} (at {flaw.location})")
    return documents[0].to_python() or {}


def _dump_yaml(data: Any) -> str:
    document = Document()
    for key, value in data.items():
        document[key] = value
    return str(document).rstrip("\n") + "\n"


def _add_yaml(text: str, addition: Addition) -> str:
    data = _parse_yaml(text)
    if not data:  # a new config is often all comments
        return _append(text, _dump_yaml(addition.nested()))
    return _put_yaml(text, shorten(data, addition))


def _put_yaml(text: str, addition: Addition) -> str:
    documents = YamlFile.parse(text)
    put(_container(documents, addition.place), addition)
    return str(documents)


def _remove_yaml(text: str, place: Place) -> str:
    data = _parse_yaml(text)
    if tuple(data) == place:  # yaml-edit would leave `{}`
        return _cut(text, re.escape(_dump_yaml(data).rstrip("\n")) + "\n?")
    documents = YamlFile.parse(text)
    del _container(documents, place)[place[-1]]
    return str(documents) if text.endswith("\n") else str(documents).removesuffix("\n")


def _container(documents: YamlFile, place: Place) -> Any:
    """The mapping or list that holds `place`."""
    container: Any = documents[0]
    for step in place[:-1]:
        node = container[step]
        container = node.as_sequence() if node.is_sequence() else node.as_mapping()
        if container is None:
            raise ValueError(f"`{step}` is an alias or has a tag")
    return container


def _parse_toml(text: str) -> Any:
    """prek reads TOML 1.1, which tomllib does not."""
    return tomlkit.parse(text).unwrap()


def _add_toml(text: str, addition: Addition) -> str:
    return _append(text, f"{BLOCK_START}\n{tomlkit.dumps(addition.nested())}{BLOCK_END}\n")


def _put_toml(text: str, addition: Addition) -> str:
    document = tomlkit.parse(text)
    put(at(document, addition.place[:-1]), addition)
    return document.as_string()


def _append(text: str, lines: str) -> str:
    """A file without a final newline stays so, which lets `_cut` give it back as it was."""
    return text + lines if not text or text.endswith("\n") else text + "\n" + lines.removesuffix("\n")


def _cut(text: str, pattern: str) -> str:
    found = re.search(pattern, text)
    if found is None:
        return text
    head = text[: found.start()]
    return (head if found[0].endswith("\n") else head.removesuffix("\n")) + text[found.end() :]


def _parse_json(text: str) -> Any:
    """Allows comments and trailing commas."""
    for _ in ("comments", "the commas that stood before them"):
        text = _JSON_STRING_OR_EXTRA.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    return json.loads(text)


def _unchanged(text: str, _: object) -> str:
    return text


YAML = Format(_parse_yaml, _dump_yaml, _add_yaml, _put_yaml, _remove_yaml)
TOML = Format(_parse_toml, tomlkit.dumps, _add_toml, _put_toml, lambda text, _: _cut(text, BLOCK_PATTERN))
JSON = Format(_parse_json, lambda data: json.dumps(data, indent=2), _unchanged, _unchanged, _unchanged)
FORMATS = {".toml": TOML, ".json": JSON, ".jsonc": JSON}  # any other file is YAML
