from docs_bench.agents import Request
from docs_bench.agents.reader import Reader
from docs_bench.prompts import question_prompt
from docs_bench.records import Question

GUIDANCE = "Answer the question about the repository in the current folder. Change no file."
POOL = "## Pool\n\nThe pool keeps 17 connections."


def request(folder, text, **options):
    return Request(
        question_prompt(Question(id="q", question=text, ground_truth=""), ["db"], GUIDANCE), folder, **options
    )


def test_it_answers_with_the_best_passage_of_the_docs_and_ignores_the_guidance(repo):
    code = "# How many connections does the pool keep?"
    repo.write({"README.md": GUIDANCE, "docs/db.md": f"# Logs\n\nNone.\n\n{POOL}\n", "pool.py": code})
    attempt = Reader().ask(request(repo.root, "How many connections does the pool keep?"))
    assert (attempt.answer, attempt.files_read) == (POOL, ["docs/db.md"])
    assert (attempt.cost_usd, attempt.usage.exact, attempt.usage.output_tokens) == (0, False, 7)


def test_each_export_has_its_own_docs(repo):
    repo.write({"a/README.md": POOL, "b/README.md": "Unrelated"})
    reader = Reader()
    assert [reader.ask(request(repo.root / name, "Pool?")).files_read for name in "ab"] == [["README.md"], []]


def test_it_cannot_judge(repo):
    assert "cannot judge" in Reader().ask(request(repo.root, "Right?", access="none")).failure.message
