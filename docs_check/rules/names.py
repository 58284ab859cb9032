"""The rules by name. Each lives in the module of that name, which loads only when the rule runs."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from docs_check.findings import Finding
    from docs_check.subject import Subject

SIZE_RULES = ("missing-readme", "bloated-doc")
RULE_NAMES = (
    *("stale-name", "stale-path", "stale-value", "stale-import", "stale-call", "stale-phrase"),
    *("broken-link", "covered-code", *SIZE_RULES),
)


class Rule(Protocol):
    __doc__: str

    def check(self, subject: "Subject") -> Iterator["Finding"]: ...


def load_rule(name: str) -> Rule:
    return cast("Rule", import_module(f"docs_check.rules.{name.replace('-', '_')}"))
