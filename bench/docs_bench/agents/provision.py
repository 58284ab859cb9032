"""What a profile gives its agent program: variables, keys and models."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from docs_check.errors import DocsCheckError

_PLACEHOLDER = re.compile(r"\{(model|prompt|models\.[\w-]+|env\.\w+)\}")
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$", re.IGNORECASE)
_SHORTEST_SECRET = 8  # a value such as `1` or `true` stands in any output


class Provision(NamedTuple):
    """The user's variables are read at each call, and on the machine that makes it."""

    profile: str = ""
    env: Mapping[str, str] = {}
    requires_env: Sequence[str] = ()
    models: Mapping[str, str] = {}

    def placeholders(self, command: Sequence[str]) -> set[str]:
        return placeholders_in([*command, *self.env.values()])

    def check(self, command: Sequence[str]) -> None:
        owner = f"profile {self.profile!r}" if self.profile else f"the command {command[0]!r}"
        if unset := [name for name in self._required(command) if not os.environ.get(name)]:
            raise DocsCheckError(f"{owner} needs variables that are not set: {', '.join(unset)}")
        if unknown := [role for role in self._named("models.", command) if role not in self.models]:
            raise DocsCheckError(f"{owner} holds {{models.{unknown[0]}}}; add {unknown[0]!r} to a profile's `models`")

    def fill(self, text: str, values: Mapping[str, str]) -> str:
        def value(found: re.Match[str]) -> str:
            kind, _, name = found[1].partition(".")
            return {"models": self.models, "env": os.environ}[kind].get(name, "") if name else values[kind]

        return _PLACEHOLDER.sub(value, text)

    def variables(self, values: Mapping[str, str]) -> dict[str, str]:
        return {name: self.fill(text, values) for name, text in self.env.items()}

    def redact(self, text: str, command: Sequence[str]) -> str:
        """Puts a variable's name in the place of each secret, also where JSON spells it."""
        secrets = [(name, os.environ.get(name, "")) for name in self._required(command)]
        secrets += [(name, value) for name, value in self.env.items() if _SECRET_NAME.search(name)]
        for name, secret in sorted(secrets, key=lambda pair: -len(pair[1])):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(json.dumps(secret)[1:-1], f"[{name}]").replace(secret, f"[{name}]")
        return text

    def _required(self, command: Sequence[str]) -> list[str]:
        return sorted({*self.requires_env, *self._named("env.", command)})

    def _named(self, prefix: str, command: Sequence[str]) -> list[str]:
        return sorted(name.removeprefix(prefix) for name in self.placeholders(command) if name.startswith(prefix))


def placeholders_in(words: Iterable[str]) -> set[str]:
    return {name for word in words for name in _PLACEHOLDER.findall(word)}
