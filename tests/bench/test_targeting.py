import pytest
from docs_bench.comparing.loading import loaded_by
from docs_bench.comparing.targeting import target
from docs_bench.files.sources import source_with_docs_of, work_tree_source
from docs_bench.records import Question, QuestionCase

from docs_check.config import load_config

CASES = [
    QuestionCase(suite=suite, roots=[root], question=Question(id=name, question=question, ground_truth=truth))
    for suite, root, name, question, truth in (
        ("auth", "services/auth/", "token", "How long does a login token last?", "An hour: `TOKEN_TTL`"),
        ("auth", "services/auth/", "hash", "Which hash protects passwords?", "argon2, in crypto.py"),
        ("db", "db", "pool", "How many connections does the pool keep?", "17"),
    )
]
ALL = ["token", "hash", "pool"]


def targeted(repo, edit):
    repo.commit(
        {"CLAUDE.md": "See @notes/rules.md\n", "notes/rules.md": "Be brief.\n", "docs/a.md": "# Pool\n\nOld.\n"}
    )
    config = load_config(str(repo.write(edit).root))
    return target(CASES, source_with_docs_of(config, "HEAD"), work_tree_source(config))


@pytest.mark.parametrize(
    ("edit", "asked"),
    [
        ({"services/auth/NOTES.md": "Hello.\n"}, ["token", "hash"]),
        ({"services/README.md": "Hello.\n"}, ["token", "hash"]),
        ({"db/AGENTS.md": "Hello.\n"}, ["pool"]),
        ({"docs/b.md": "Look in db/ first.\n"}, ["pool"]),
        ({"docs/b.md": "Set tokenTtl.\n"}, ["token"]),
        ({"docs/b.md": "See crypto.py.\n"}, ["hash"]),
        ({"docs/a.md": "# Pool\n\nOne connection each.\n"}, ["pool"]),
        ({"docs/a.md": b"\xef\xbb\xbf# Pool\r\n\r\nOne connection each."}, ["pool"]),
        ({"db/NOTES.md": "`TOKEN_TTL` is stored here.\n"}, ["token", "pool"]),
        ({"docs/b.md": "Nothing of note.\n"}, ALL),
        ({"README.md": "See crypto.py.\n"}, ALL),
        ({"AGENTS.md": "See crypto.py.\n"}, ALL),
        ({"notes/rules.md": "See crypto.py.\n"}, ALL),
        ({"CLAUDE.md": None, "db/README.md": "Hello.\n"}, ALL),
    ],
)
def test_an_edit_asks_the_questions_that_it_touches(repo, edit, asked):
    found = targeted(repo, edit)
    assert [case.question.id for case in found.cases] == asked
    assert found.scope.startswith("Every" if asked == ALL else "Only")


def test_a_doc_that_no_question_covers_is_named(repo):
    assert "No question matches docs/b.md." in targeted(repo, {"db/README.md": "Hi.\n", "docs/b.md": "Hi.\n"}).scope


def test_each_program_loads_its_own_files(repo):
    repo.commit({"AGENTS.md": "@a.md\n", "a.md": "@AGENTS.md\n", "CLAUDE.md": "@b.md\n", "b.md": "B\n"})
    (repo.root / "GEMINI.md").symlink_to("AGENTS.md")
    source = work_tree_source(load_config(str(repo.root)))
    assert loaded_by("codex", source) == {"AGENTS.md"}
    assert loaded_by("claude-code", source) == {"CLAUDE.md", "b.md"}
    assert loaded_by("gemini", source) == {"GEMINI.md", "AGENTS.md", "a.md"}
