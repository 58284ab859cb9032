import pytest

NAME = "Call ``load_config()``."


def reported_lines(repo, docs):
    repo.commit(docs | {"app.py": "def load_config(): ...\n"}).write({"app.py": "\n"})
    return [finding.line for finding in repo.findings()]


@pytest.mark.parametrize(
    ("path", "comment", "heading"),
    [
        ("a.md", "<!-- docs-check: {} -->", "\n# {}"),
        ("a.mdx", "{{/* docs-check: {} */}}", "\n# {}"),
        ("a.rst", ".. docs-check: {}", "{}\n==="),
    ],
)
@pytest.mark.parametrize(("word", "left"), [("ignore", [4, 10, 15]), ("ignore-section", [15]), ("ignore-file", [])])
def test_each_format_has_its_comment(repo, path, comment, heading, word, left):
    blocks = [heading.format("One"), NAME, comment.format(word), NAME, NAME, heading.format("Two"), NAME]
    assert reported_lines(repo, {path: "\n\n".join(blocks).encode()}) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{NAME} <!-- docs-check: ignore -->\n{NAME}\n", [2]),
        (f"- <!-- docs-check: ignore --> {NAME}\n- {NAME}\n", [2]),
        (f"<!-- docs-check: ignore, kept on purpose -->\n{NAME}\n{NAME}\n", [3]),
        (f"<!-- docs-check: ignore -->\n```python\nx = 1\nload_config()\n```\n{NAME}\n", [6]),
        (f"# One\n{NAME}\n\n<!-- docs-check: ignore-section -->\n# Two\n## Inner\n{NAME}\n# Three\n{NAME}\n", [2, 9]),
        (f"`<!-- docs-check: ignore-file -->`\n{NAME}\n", [2]),
    ],
)
def test_a_comment_covers_what_it_stands_beside(repo, text, left):
    assert reported_lines(repo, {"a.md": text}) == left


def test_imported_notes_can_be_silenced(repo):
    docs = {"CLAUDE.md": "@docs/a.txt\n", "docs/a.txt": f".. docs-check: ignore\n\n{NAME}\n\n{NAME}\n"}
    assert reported_lines(repo, docs) == [5]
