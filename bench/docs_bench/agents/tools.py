"""Tool calls in one form, and the files that they read."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from docs_bench.records import ToolCall

_KINDS: dict[Literal["read", "search", "edit", "shell", "delegate"], str] = {
    "read": "read read_file read_files view",
    "search": "grep glob ls rg grep_search list_directory search_codebase",
    "edit": "edit write write_file replace create apply_patch editor file_change",
    "shell": "bash shell run_shell_command run_commands command_execution",
    "delegate": "agent task spawn_agent",
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}
_DETAILS = ("command", "commands", "pattern", "queries", "file_path", "filePath", "path", "dir_path")
_PRINTERS = {"cat", "sed", "head", "tail", "nl", "less", "more", "bat", "awk"}
_SEARCHERS = {"grep", "rg", "find", "fd", "ls", "tree", "git"}
_REDIRECTION = re.compile(r">>?(?!/dev/)")
_SHELLS = {"sh", "bash", "zsh"}
_OPERATORS = set("();|&\n")


def tool_call(name: str, arguments: Any, failed: bool) -> ToolCall:
    """`arguments` come from a model, so they may have any shape."""
    details = [arguments[key] for key in _DETAILS if key in arguments] if isinstance(arguments, dict) else []
    detail = str(details[0]) if details else ""
    return ToolCall(name=name, kind=_KIND_OF.get(name.lower(), "other"), detail=detail, failed=failed)


def files_read(calls: list[ToolCall], folder: Path) -> list[str]:
    """The files under `folder` that were opened, in order. A search does not open a file."""
    root = Path(os.path.realpath(folder))
    named = [name for call in calls if not call.failed for name in _opened(call) if "\0" not in name]
    paths = dict.fromkeys(Path(os.path.realpath(root / name)) for name in named)
    return [path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root) and os.path.isfile(path)]


def files_proposed(calls: list[ToolCall], folder: Path) -> list[str]:
    """The files that it asked to edit. One outside `folder` starts with `../`."""
    root = os.path.realpath(folder)
    names = [call.detail for call in calls if call.kind == "edit" and call.detail and "\0" not in call.detail]
    return sorted(
        {Path(os.path.relpath(os.path.realpath(os.path.join(root, name)), root)).as_posix() for name in names}
    )


def explores(call: ToolCall) -> bool:
    programs = {os.path.basename(words[0]) for words in _commands_of(call)}
    return not call.failed and (
        call.kind in ("read", "search", "delegate") or bool(programs & (_PRINTERS | _SEARCHERS))
    )


def edits(call: ToolCall) -> bool:
    """Of the shell's many ways to edit, it knows redirection, `sed -i` and patches."""
    return call.kind == "edit" or any(
        program in ("tee", "patch", "apply_patch")
        or (program == "sed" and any(word.startswith(("-i", "--in-place")) for word in words))
        or any(_REDIRECTION.match(word) and "/dev/null" not in words for word in words)
        for program, *words in _commands_of(call)
    )


def _commands_of(call: ToolCall) -> list[list[str]]:
    return [
        inner
        for words in (simple_commands(call.detail) if call.kind == "shell" else [])
        for inner in (simple_commands(words[-1]) if os.path.basename(words[0]) in _SHELLS else [words])
    ]


def _opened(call: ToolCall) -> Iterator[str]:
    if call.kind == "read":
        yield call.detail
    elif call.kind == "shell":
        yield from _printed(call.detail)


def _printed(script: str) -> Iterator[str]:
    """Each word given to a command that prints files."""
    folder = ""
    for program, *words in simple_commands(script):
        name = os.path.basename(program)
        if name in _SHELLS and words:
            yield from _printed(words[-1])
        elif name == "cd" and words:
            folder = os.path.join(folder, words[-1])
        elif name in _PRINTERS:
            yield from (os.path.join(folder, word) for word in words)


def simple_commands(script: str) -> list[list[str]]:
    lexer = shlex.shlex(script, posix=True, punctuation_chars="".join(_OPERATORS))
    lexer.whitespace, lexer.whitespace_split = " \t", True
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if set(word) <= _OPERATORS:
                commands.append([])
            else:
                commands[-1].append(word)
    except ValueError:  # an open quote
        return []
    return [command for command in commands if command]
