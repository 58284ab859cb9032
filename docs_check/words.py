"""Names and their spellings: `--commit-path`, `commit_path` and `commitPath` are one name."""

import re

WORD = re.compile(r"[A-Za-z_]\w*(?:-\w+)*", re.ASCII)
_PART = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_HUMP = re.compile(r"[a-z]\d*[A-Z]|[A-Z]{2}[a-z]{2}")


def words_in(text: str) -> set[str]:
    """A hyphenated word also gives its pieces, since `a-b` may be a subtraction."""
    words = set(WORD.findall(text))
    return words.union(*(word.split("-") for word in words if "-" in word))


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _PART.findall(name)]


def fold(name: str) -> str:
    """What all spellings of a name share."""
    return name.replace("_", "").replace("-", "").lower()


def kebab(name: str) -> str:
    return "-".join(parts_of(name))


def spellings(name: str) -> set[str]:
    parts = parts_of(name)
    if not parts or name.startswith("_"):  # a private name is not offered under other spellings
        return {name}
    snake, pascal = "_".join(parts), "".join(part.capitalize() for part in parts)
    return {name, "-".join(parts), snake, snake.upper(), pascal, parts[0] + pascal[len(parts[0]) :]}


def is_code_shaped(name: str) -> bool:
    """Nobody writes it by chance in a sentence: `load_config` and `loadConfig`, but not `load` or `read-only`."""
    return len(name) > 3 and ("_" in name or ("-" not in name and _HUMP.search(name) is not None))


def is_variable_shaped(name: str) -> bool:
    """Written as an environment variable is."""
    return name.isupper() and "-" not in name and len(name) > 3


def respell(new: str, old: str, old_in_doc: str) -> str:
    """Spell the new name as the doc spells the old one."""
    if old == old_in_doc:
        return new
    parts = parts_of(new)
    if "_" in old_in_doc:
        return "_".join(parts).upper() if old_in_doc.isupper() else "_".join(parts)
    return "-".join(parts) if old_in_doc.islower() else "".join([*parts[:1], *map(str.capitalize, parts[1:])])
