"""What a file is for, told from its path alone."""

import re
from collections.abc import Iterator

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".mdc", ".qmd")
RST_SUFFIXES = (".rst", ".rest")
DATA_SUFFIXES = (".yml", ".yaml", ".json", ".toml")
_RULE_FILES = frozenset({".cursorrules", ".clinerules", ".windsurfrules"})
_AGENT_FILES = _RULE_FILES | {
    "agents.md",
    "agents.override.md",
    "claude.md",
    "claude.local.md",
    "gemini.md",
    "qwen.md",
    "copilot-instructions.md",
}
_PLAIN_DOCS = _RULE_FILES | {"readme", "readme.txt"}
DOC_ENDINGS = (*MARKDOWN_SUFFIXES, *RST_SUFFIXES, *_PLAIN_DOCS, ".txt")  # every doc has one

VENDORED_FOLDERS = frozenset(
    "node_modules bower_components vendor vendored _vendor third_party third-party thirdparty"
    " site-packages .venv venv .yarn __pycache__".split()
)
_FIXTURE_FOLDERS = frozenset(
    "fixture fixtures __fixtures__ testdata test-data test_data test-fixtures snapshots __snapshots__".split()
)
_TEST_FOLDERS = _FIXTURE_FOLDERS | set("test tests __tests__ __mocks__ test-d testsuite spec e2e".split())
_TEST_ENDINGS = ("_tests", "-tests", ".tests")
_EXAMPLE_FOLDERS = frozenset(
    "example examples _examples sample samples demo demos docs_src benchmarks benches playground".split()
)
_DOC_FOLDERS = frozenset({"doc", "docs", "documentation", "website", "man"})
_TEST_NAME = re.compile(r"^test[_-]|^conftest\.|^tests?\.|[._-](test|tests|spec|test-d)\.\w+$|[a-z]Tests?\.\w+$")
_GENERATED_SUFFIXES = (
    *(".lock", "-lock.json", "-lock.yaml", ".lockb", "go.sum", "shrinkwrap.json"),
    *(
        ".min.js",
        ".min.css",
        ".map",
        ".snap",
        ".svg",
        ".ipynb",
        ".po",
        ".pot",
        ".patch",
        ".diff",
        ".log",
        ".bak",
        ".orig",
    ),
)
_OTHER_PROSE = (".adoc", ".asciidoc", ".rdoc", ".org", ".textile", ".pod", ".tex")  # not checked, and no code either
_HISTORY_NAME = re.compile(r"(change_?logs?|changes|history|news|release[_-]?notes)(\.txt)?$")


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def stem_of(path: str) -> str:
    name = name_of(path)
    return name[: name.find(".", 1)] if "." in name[1:] else name


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold the path, from the nearest to the root, which is the empty string."""
    while path:
        path = folder_of(path)
        yield path


def inside(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def _folder_names(path: str) -> list[str]:
    return path.lower().split("/")[:-1]


def has_doc_format(path: str) -> bool:
    lower = path.lower()
    return lower.endswith(MARKDOWN_SUFFIXES + RST_SUFFIXES) or name_of(lower) in _PLAIN_DOCS


def is_readme(path: str) -> bool:
    return name_of(path).lower().startswith("readme") and has_doc_format(path)


def is_agent_file(path: str) -> bool:
    """An agent program loads it on every turn."""
    return name_of(path).lower() in _AGENT_FILES


def is_vendored(path: str) -> bool:
    return not VENDORED_FOLDERS.isdisjoint(_folder_names(path))


def is_fixture(path: str) -> bool:
    """Data for tests. Among the tests, only a README or an agent file is a doc."""
    folders = _folder_names(path)
    if not _FIXTURE_FOLDERS.isdisjoint(folders):
        return True
    is_among_tests = "tests" in folders or "test" in folders or "__tests__" in folders
    return (
        is_among_tests
        and has_doc_format(path)
        and not (is_readme(path) or is_agent_file(path) or is_in_doc_folder(path))
    )


def is_test(path: str) -> bool:
    folders = _folder_names(path)
    is_in_tests = not _TEST_FOLDERS.isdisjoint(folders) or any(name.endswith(_TEST_ENDINGS) for name in folders)
    return is_in_tests or bool(_TEST_NAME.search(name_of(path)))


def is_example(path: str) -> bool:
    # Java and Kotlin packages are often named after example.com.
    return not _EXAMPLE_FOLDERS.isdisjoint(_folder_names(path.replace("com/example/", "")))


def is_in_doc_folder(path: str) -> bool:
    return not _DOC_FOLDERS.isdisjoint(_folder_names(path))


def is_generated(path: str) -> bool:
    return path.lower().endswith(_GENERATED_SUFFIXES)


def is_code(path: str) -> bool:
    """It says what the product is today, unlike a doc, a test, an example or somebody else's code."""
    lower = path.lower()
    if (
        has_doc_format(path)
        or lower.endswith(_OTHER_PROSE)
        or is_generated(path)
        or _HISTORY_NAME.match(name_of(lower))
    ):
        return False
    if lower.endswith((".txt", ".html", ".1")) and is_in_doc_folder(path):
        return False
    return not (is_vendored(path) or is_test(path) or is_example(path))
