TEXT = "Call ``load_config()``.\n"


def findings_in(repo, docs):
    repo.commit(docs | {"app.py": "def load_config(): ...\n"})
    return repo.write({"app.py": "def read_config(): ...\n"}).findings()


def test_every_kind_of_doc_is_read(repo):
    docs = """README readme.txt a/ReadMe.MD a.markdown a.MDX a.Rst docs/use.txt AGENTS.md a/CLAUDE.md GEMINI.md
        .claude/skills/a/SKILL.md .cursor/rules/a.mdc .cursorrules .clinerules .github/copilot-instructions.md
        .github/instructions/a.instructions.md""".split()
    findings = findings_in(repo, dict.fromkeys(docs, TEXT) | {"docs/conf.py": "project = 'a'\n"})
    assert {finding.path for finding in findings} == set(docs)


def test_other_peoples_docs_and_plain_text_are_not(repo):
    others = ["node_modules/a/README.md", "tests/fixtures/a.md", "docs/use.txt", "CHANGELOG.md", "ignored.md"]
    findings = findings_in(repo, dict.fromkeys([*others, "a.md"], TEXT) | {".gitignore": "ignored.md\n"})
    assert [finding.path for finding in findings] == ["a.md"]


def test_notes_that_an_agent_file_imports_are_docs(repo):
    findings = findings_in(repo, {"CLAUDE.md": "@docs/a.txt\n", "docs/a.txt": "@b.txt\n", "docs/b.txt": TEXT})
    assert [finding.path for finding in findings] == ["docs/b.txt"]


def test_a_doc_behind_a_symbolic_link_is_reported_once(repo):
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    assert [finding.path for finding in findings_in(repo, {"AGENTS.md": TEXT})] == ["AGENTS.md"]


def test_line_ends_and_a_byte_order_mark_move_nothing(repo):
    text = f"{TEXT}\n{TEXT}"
    saved = [text.encode("utf-8-sig"), *(text.replace("\n", end).encode() for end in ("\r\n", "\r")), text.strip()]
    docs = {f"{number}.{suffix}": each for number, each in enumerate(saved) for suffix in ("md", "rst")}
    assert [(each.line, each.column) for each in findings_in(repo, docs)] == [(1, 8), (3, 8)] * len(docs)
