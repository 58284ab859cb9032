"""Reads docs-check.toml and the DOCS_CHECK_* variables. `KEYS` declares every setting."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from docs_check.errors import DocsCheckError

CONFIG_FILE = "docs-check.toml"
CONFIG_VARIABLE = "DOCS_CHECK_CONFIG"

_BUDGET_KEYS = ("readme_base_lines", "readme_lines_per_100_loc", "readme_max_lines", "agent_file_max_lines")
README_DETAIL = {
    "concise": dict(zip(_BUDGET_KEYS, (25, 10, 300, 100), strict=True)),
    "balanced": dict(zip(_BUDGET_KEYS, (40, 20, 600, 200), strict=True)),
    "thorough": dict(zip(_BUDGET_KEYS, (70, 35, 1000, 300), strict=True)),
}
DEFAULT_README_DETAIL = "balanced"

_PROGRAMS = ("claude-code", "codex", "cursor", "opencode", "gemini", "qwen", "copilot", "cline")

MANIFESTS = (
    "pyproject.toml", "setup.py", "package.json", "deno.json", "deno.jsonc", "go.mod", "Cargo.toml",
    "pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "deps.edn", "project.clj",
    "*.csproj", "*.fsproj", "*.vbproj", "*.gemspec", "composer.json", "Package.swift", "*.podspec",
    "pubspec.yaml", "mix.exs", "rebar.config", "gleam.toml", "*.cabal", "dune-project", "build.zig",
    "conanfile.py", "vcpkg.json",
)  # fmt: skip


class Bench(NamedTuple):
    agent: str
    max_cost_usd: float
    max_calls: int


class Profile(NamedTuple):
    agent: str | None
    model: str | None
    prompt: str | None
    command: tuple[str, ...] | None
    env: dict[str, str] | None
    requires_env: tuple[str, ...]
    models: dict[str, str] | None


class CustomAgent(NamedTuple):
    command: tuple[str, ...]
    like: str | None


class Config(NamedTuple):
    target_repo: str
    suites_dir: str
    tasks_dir: str
    results_dir: str
    suites: dict[str, tuple[str, ...]]
    manifests: tuple[str, ...]
    readme_base_lines: int
    readme_lines_per_100_loc: int
    readme_max_lines: int
    agent_file_max_lines: int
    exclude: tuple[str, ...]
    disable: tuple[str, ...]
    review: str
    git_hook: str
    bench: Bench
    profiles: dict[str, Profile]
    agents: dict[str, CustomAgent]


class Key(NamedTuple):
    section: str  # "" is the top of the file
    name: str  # also the field of Config, Bench, Profile or CustomAgent
    kind: str  # one of KINDS
    default: Any
    meaning: str
    choices: tuple[str, ...] = ()

    @property
    def variable(self) -> str | None:
        if self.kind in ("list", "rules") or self.section in _NAMED_SECTIONS:
            return None
        return f"DOCS_CHECK_{self.name.upper()}"


# Each kind of value: the TOML types that it takes, and how an error describes it.
KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "text": ((str,), "text in quotes"),
    "path": ((str,), "a path in quotes"),
    "folder": ((str,), "a path in quotes"),  # a path that must exist
    "count": ((int,), "a whole number, 0 or more"),
    "amount": ((int, float), "a number, 0 or more"),
    "list": ((list,), 'a list of strings, such as ["a", "b"]'),
    "command": ((list,), 'a list of words, such as ["my-agent", "--quiet"]'),
    "table": ((dict,), 'a table of strings, such as { name = "value" }'),
    "rules": ((list,), 'a list of rule names, such as ["bloated-doc"]'),
}


def _budget_key(name: str, meaning: str) -> Key:
    return Key("docs_check", name, "count", README_DETAIL[DEFAULT_README_DETAIL][name], meaning)


KEYS = (
    Key("", "target_repo", "folder", ".", "The repository that the benchmark asks about."),
    Key("", "suites_dir", "path", ".docs-check/suites", "The benchmark's questions."),
    Key("", "tasks_dir", "path", ".docs-check/tasks", "The benchmark's tasks."),
    Key("", "results_dir", "path", ".docs-check/results", "The benchmark's results."),
    Key("docs_check", "manifests", "list", MANIFESTS, "File names, or name globs, that mark a module."),
    _budget_key("readme_base_lines", "Lines that any README may have."),
    _budget_key("readme_lines_per_100_loc", "Further README lines per 100 lines of the module's code."),
    _budget_key("readme_max_lines", "The ceiling of a README's budget."),
    _budget_key("agent_file_max_lines", "The budget of an always-loaded agent file; 0 turns it off."),
    Key("docs_check", "exclude", "list", (), "Gitignore-style patterns of docs and modules to leave out."),
    Key("docs_check", "disable", "rules", (), "Rules to turn off."),
    Key(
        "docs_check",
        "review",
        "text",
        "with-findings",
        "When to list passages to reread.",
        ("with-findings", "always", "never"),
    ),
    Key("docs_check", "git_hook", "text", "warn", "Whether findings stop a commit.", ("warn", "block")),
    Key("bench", "agent", "text", "claude-code", "The agent program that the benchmark runs."),
    Key("bench", "max_cost_usd", "amount", 10.0, "The most that one run may spend."),
    Key("bench", "max_calls", "count", 500, "The most agent calls in one run."),
    Key("profiles", "agent", "text", None, "The profile's agent program."),
    Key("profiles", "model", "text", None, "The profile's model."),
    Key("profiles", "prompt", "path", None, "The file that holds the profile's prompt."),
    Key("profiles", "command", "command", None, "The command that starts the profile's agent."),
    Key("profiles", "env", "table", None, "Variables that the profile's agent gets."),
    Key("profiles", "requires_env", "list", (), "Variables that must be set, such as keys."),
    Key("profiles", "models", "table", None, "Models by their role, for `{models.ROLE}`."),
    Key("agents", "command", "command", None, "The command that starts the agent."),
    Key("agents", "like", "text", None, "The agent program whose flags and output the command has.", _PROGRAMS),
)
_NAMED_SECTIONS = ("profiles", "agents")  # each holds tables that the user names
SECTIONS = ("suites", "docs_check", "bench", *_NAMED_SECTIONS)


def load_config(root: str) -> Config:
    """The settings of the work tree whose top level is `root`. Variables win over the file."""
    named = os.environ.get(CONFIG_VARIABLE)
    path = os.path.abspath(named or os.path.join(root, CONFIG_FILE))
    if not named:
        _refuse_stand_ins(root, path)
    document = _parse(path) if named or os.path.lexists(path) else {}
    tables = {name: _table(document.pop(name, {}), name, path) for name in SECTIONS}
    return Config(
        **_read_section("", document, path),
        **_read_section("docs_check", tables["docs_check"], path),
        suites={
            name: _typed("list", roots, f"{path}: {f'suites.{name}'!r}") for name, roots in tables["suites"].items()
        },
        bench=Bench(**_read_section("bench", tables["bench"], path)),
        profiles={name: _read_profile(name, table, path) for name, table in tables["profiles"].items()},
        agents={name: _read_agent(name, table, path) for name, table in tables["agents"].items()},
    )


def _refuse_stand_ins(root: str, path: str) -> None:
    if os.path.islink(path) and not os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), "")):
        raise DocsCheckError(f"{path}: a link out of the repository; name its target in {CONFIG_VARIABLE} instead")
    if not os.path.lexists(path) and (names := [name for name in os.listdir(root) if name.lower() == CONFIG_FILE]):
        raise DocsCheckError(f"{os.path.join(root, names[0])}: rename it to {CONFIG_FILE}, in lower case")


def _parse(path: str) -> dict[str, Any]:
    import tomllib

    try:
        with open(path, encoding="utf-8-sig") as file:
            return tomllib.loads(file.read())
    except OSError as error:
        fix = f"mend or unset {CONFIG_VARIABLE}" if os.environ.get(CONFIG_VARIABLE) else "mend or remove it"
        raise DocsCheckError(f"{path}: cannot be read ({error.strerror}); {fix}") from error
    except UnicodeDecodeError as error:
        raise DocsCheckError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DocsCheckError(f"{path}: not valid TOML: {error}") from error


def _table(value: Any, header: str, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise DocsCheckError(f"{path}: {header!r} must be a section, not {value!r}")
    return value


def _read_profile(name: str, table: Any, path: str) -> Profile:
    header = f"profiles.{name}"
    return Profile(**_read_section("profiles", _table(table, header, path), path, header))


def _read_agent(name: str, table: Any, path: str) -> CustomAgent:
    header = f"agents.{name}"
    agent = CustomAgent(**_read_section("agents", _table(table, header, path), path, header))
    if not agent.command:
        raise DocsCheckError(f"{path}: {header + '.command'!r} must be {KINDS['command'][1]}")
    return agent


def _read_section(section: str, table: dict[str, Any], path: str, header: str = "") -> dict[str, Any]:
    keys = {key.name: key for key in KEYS if key.section == section}
    header = header or section
    prefix = f"{header}." if header else ""
    for name in table:
        if name not in keys:
            raise DocsCheckError(f"{path}: unknown key {prefix + name!r}; {_key_advice(name, section)}")
    folder = os.path.dirname(path)
    values = {}
    for name, key in keys.items():
        if key.variable and (text := os.environ.get(key.variable)):
            values[name] = _checked(key, _from_variable(key, text), key.variable, os.curdir)
        elif name in table:
            values[name] = _checked(key, table[name], f"{path}: {prefix + name!r}", folder)
        else:
            values[name] = _resolved(key, key.default, folder)
    return values


def _from_variable(key: Key, text: str) -> Any:
    try:
        return {"count": int, "amount": float}.get(key.kind, str)(text)
    except ValueError:
        return text  # the type check words the error


def _checked(key: Key, value: Any, where: str, folder: str) -> Any:
    value = _resolved(key, _typed(key.kind, value, where), folder)
    if key.choices:
        _check_choice(value, key.choices, where)
    if key.kind == "rules" and value:
        from docs_check.rules.names import RULE_NAMES

        for rule in value:
            _check_choice(rule, RULE_NAMES, where)
    if key.kind == "folder" and not os.path.isdir(value):
        raise DocsCheckError(f"{where} must be a folder that exists, not {value!r}")
    return value


def _typed(kind: str, value: Any, where: str) -> Any:
    types, description = KINDS[kind]
    if type(value) not in types or not _in_range(value):
        shown = str(value).lower() if isinstance(value, bool) else repr(value)
        # A table may hold a key, which no log should show.
        raise DocsCheckError(f"{where} must be {description}" + ("" if kind == "table" else f", not {shown}"))
    return tuple(value) if isinstance(value, list) else value


def _in_range(value: str | float | list[Any] | dict[str, Any]) -> bool:
    if isinstance(value, dict):
        return all(isinstance(item, str) for item in value.values())
    if isinstance(value, list):
        return all(isinstance(item, str) and item for item in value)
    if isinstance(value, str):
        return value != ""
    return 0 <= value < float("inf")


def _resolved(key: Key, value: Any, folder: str) -> Any:
    if key.kind in ("path", "folder") and value is not None:
        return os.path.abspath(os.path.join(folder, os.path.expanduser(value)))
    if key.kind == "command" and value and os.path.dirname(value[0]):
        return (os.path.normpath(os.path.join(folder, os.path.expanduser(value[0]))), *value[1:])
    return value


def _check_choice(value: str, choices: tuple[str, ...], where: str) -> None:
    if value not in choices:
        raise DocsCheckError(f"{where} cannot be {value!r}; {_suggestion(_nearest(value, choices), choices)}")


def _key_advice(name: str, section: str) -> str:
    valid = [key.name for key in KEYS if key.section == section] + ([] if section else list(SECTIONS))
    nearest = _nearest(name, [*valid, *(key.name for key in KEYS)])
    if nearest is None or nearest in valid:
        return _suggestion(nearest, valid)
    home = next(key.section for key in KEYS if key.name == nearest)
    places = {"": "at the top, before any section", **{name: f"under [{name}.NAME]" for name in _NAMED_SECTIONS}}
    return f"{nearest!r} belongs {places.get(home, f'under [{home}]')}"


def _nearest(word: str, valid: Iterable[str]) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(word.lower(), list(valid), n=1)), None)


def _suggestion(nearest: str | None, valid: Iterable[str]) -> str:
    return f"did you mean {nearest!r}?" if nearest else f"use one of: {', '.join(valid)}"
