"""Plans the three turns. It shares no code with the engine, so the engine cannot pick its own work."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .shell import BenchmarkError, run

Files = dict[str, str]

DOC_SUFFIXES = (".md", ".mdx", ".rst")
SOURCE_LINES = range(200, 801)
MOST_RENAMED_FILES = 20
_JAVASCRIPT = "function NAME(items) {\n  return items.filter((item) => item !== null);\n}\n"
NEW_FUNCTIONS = {
    ".py": "def NAME(items):\n    return [item for item in items if item is not None]\n",
    ".js": _JAVASCRIPT,
    ".ts": _JAVASCRIPT,
    ".go": "func NAME(items []string) int {\n\treturn len(items)\n}\n",
    ".rs": "fn NAME(items: &[String]) -> usize {\n    items.len()\n}\n",
    ".rb": "def NAME(items)\n  items.compact\nend\n",
}
DEFINITION = re.compile(r"^([ \t]*)(?:(?:export|pub|async) )*(?:def|function|func|fn) (\w+)[(<]", re.M)
ASSIGNMENT = re.compile(r"^[ \t]+(?:(?:const|let|var|mut) )*([a-z]\w{3,}) :?= ", re.M)
CODE_SPAN = re.compile(r"`~?(?:\w*\.)*(\w+)(?:\([^`\n]*\))?`")
COMPOUND_NAME = re.compile(r"[a-z]+[_A-Z]\w+")
NOT_PRODUCT = re.compile(r"test|spec|fixture|example|sample|bench|vendor|script|playground|doc", re.I)
HISTORY = re.compile(r"change|history|news|release|migrat|upgrad|legacy|blog|test", re.I)


class Scenario(NamedTuple):
    name: str
    description: str
    # The files to write in round N. They differ each round, so no cache has seen them.
    edit: Callable[[int], Files]
    stale_name: str | None = None


def read_text_files(root: Path) -> Files:
    paths = run("git", "grep", "-Ilz", "", cwd=root).split("\0")[:-1]
    return {path: (root / path).read_bytes().decode(errors="surrogateescape") for path in paths}


def plan_scenarios(files: Files, seed: int) -> list[Scenario]:
    sources = {
        path: text
        for path, text in files.items()
        if PurePosixPath(path).suffix in NEW_FUNCTIONS and not NOT_PRODUCT.search(path)
    }
    return [
        Scenario("quiet", "changes nothing", lambda _: {}),
        _harmless_edit(sources, random.Random(seed)),
        _stale_rename(files, sources, random.Random(seed)),
    ]


def _harmless_edit(sources: Files, chance: random.Random) -> Scenario:
    candidates = [
        (path, function, local)
        for path, text in sources.items()
        if text.count("\n") in SOURCE_LINES
        for function in _functions(text)
        for local in _locals(function)
    ]
    if not candidates:
        raise BenchmarkError("no mid-size source file has a function with a local variable to rename")
    path, function, local = chance.choice(candidates)

    def edit(number: int) -> Files:
        changed = _word(local).sub(f"current_{local}{number}", function)
        added = NEW_FUNCTIONS[PurePosixPath(path).suffix].replace("NAME", f"present_items{number}")
        return {path: f"{sources[path].replace(function, changed, 1)}\n\n{added}"}

    return Scenario("edit", f"renames the local `{local}` and adds a function in `{path}`", edit)


def _functions(text: str) -> Iterator[str]:
    for definition in DEFINITION.finditer(text):
        dedent = re.compile(rf"\n[ \t]{{0,{len(definition[1])}}}[^\s)]").search(text, definition.end())
        yield text[definition.start() : dedent.start() if dedent else len(text)]


def _locals(function: str) -> Iterator[str]:
    """Variables that are used a few times, and never as a parameter, attribute, key or keyword."""
    for name in sorted(set(ASSIGNMENT.findall(function))):
        uses = list(_word(name).finditer(function))
        assignment = next(found for found in ASSIGNMENT.finditer(function) if found[1] == name)
        other_role = re.search(rf"[.'\"`-]{name}\b|\b{name}[=:]|\{{ ?{name}\b", function)
        if 3 <= len(uses) <= 6 and uses[0].start() == assignment.start(1) and not other_role:
            yield name


def _stale_rename(files: Files, sources: Files, chance: random.Random) -> Scenario:
    for name in _documented_functions(files, sources, chance):
        users = {
            path: text for path, text in files.items() if not is_doc(path) and name in text and _word(name).search(text)
        }
        if len(users) <= MOST_RENAMED_FILES:
            return _rename(name, users)
    raise BenchmarkError("the docs name no function that could be renamed")


def _rename(name: str, users: Files) -> Scenario:
    def edit(number: int) -> Files:
        return {path: _word(name).sub(f"{name}_v{number}", text) for path, text in users.items()}

    return Scenario("finding", f"renames `{name}` in {len(users)} of the code files", edit, name)


def _documented_functions(files: Files, sources: Files, chance: random.Random) -> list[str]:
    """Functions, then methods, that are defined once and that a doc about the present names."""
    definitions = [found for text in sources.values() for found in DEFINITION.finditer(text)]
    counts = Counter(found[2] for found in definitions)
    indented = {found[2]: bool(found[1]) for found in definitions if counts[found[2]] == 1}
    docs = (text for path, text in files.items() if is_doc(path) and not HISTORY.search(path))
    mentioned = {name for text in docs for name in CODE_SPAN.findall(text)}
    names = sorted(filter(COMPOUND_NAME.fullmatch, indented.keys() & mentioned))
    chance.shuffle(names)
    return sorted(names, key=indented.__getitem__)


def is_doc(path: str) -> bool:
    return path.lower().endswith(DOC_SUFFIXES)


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{name}\b")
