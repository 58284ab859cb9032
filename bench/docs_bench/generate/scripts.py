"""Questions on a project's scripts and build targets."""

import re
from collections.abc import Iterator
from itertools import takewhile

from docs_bench.generate.lead import Lead, names_secret
from docs_bench.generate.survey import Name, Survey

_MAX_COMMAND_LENGTH = 90
_SAYS_NOTHING = re.compile(r"(echo|printf|rm) |(npm|pnpm|yarn|bun|node) (--)?run \S+$")


def scripts(survey: Survey) -> Iterator[Lead]:
    for name in survey.names("task"):
        role, word = name.occurrence.role, name.word
        command = name.occurrence.value if role == "script" else _recipe(name)
        if not command or len(command) > _MAX_COMMAND_LENGTH or names_secret(command) or "`" in command:
            continue
        if word[0].isalpha() and not _SAYS_NOTHING.match(command):
            question = f"Which {role} in {name.path} runs `{command}`?"
            truth = f"The {role} `{word}`, defined"
            appeal = 1 / (1 + name.path.count("/")) ** 3  # the top manifest first
            yield Lead("script", f"{name.path} {word}", question, word, truth, name.path, appeal)


def _recipe(target: Name) -> str | None:
    """Its command, if it has only one."""
    commands = list(takewhile(lambda line: line[:1].isspace(), target.lines[target.occurrence.line :]))
    return commands[0].strip().lstrip("@-") if len(commands) == 1 else None
