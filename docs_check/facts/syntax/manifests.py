"""The tables of package manifests whose keys are more than settings."""

from docs_check.facts.occurrence import Role

_DENO: dict[str, Role] = {"tasks": "script", "imports": "import"}
_TABLES: dict[str, dict[str, Role]] = {
    "package.json": {"scripts": "script", "bin": "script"},
    "composer.json": {"scripts": "script", "require": "import", "require-dev": "import"},
    "deno.json": _DENO,
    "deno.jsonc": _DENO,
    "pyproject.toml": {
        "project.scripts": "script",
        "project.gui-scripts": "script",
        "tool.poetry.scripts": "script",
        "project.optional-dependencies": "extra",
        "tool.poetry.extras": "extra",
    },
    "setup.cfg": {"options.extras_require": "extra"},
    "Cargo.toml": {"features": "extra"},
}


def is_dependency_table(name: str) -> bool:
    return name.lower().endswith("dependencies")


def role_of_key(file_name: str, parents: tuple[str, ...]) -> Role:
    if role := _TABLES.get(file_name, {}).get(".".join(parents)):
        return role
    return "import" if any(map(is_dependency_table, parents)) else "key"
