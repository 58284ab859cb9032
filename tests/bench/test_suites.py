import json

import pytest
from docs_bench.suites import load_suites, read_suite

from docs_check.errors import DocsCheckError

QUESTION = {"id": "a", "question": "Où?", "ground_truth": "Here"}


def test_a_quetzal_suite_loads_with_its_roots_and_unknown_fields(project):
    question = {**QUESTION, "service": "auth", "difficulty": "hard", "tags": ["x"], "reviewed": True, "owner": "ops"}
    text = json.dumps([question, {**QUESTION, "id": "b"}], indent=1, ensure_ascii=False)
    project.repo.write({".docs-check/suites/auth.json": text.replace("\n", "\r\n").encode("utf-8-sig")})
    project.configure('[suites]\nauth = ["services/auth"]')

    [case] = load_suites(project.config, ["auth"], limit=1)

    assert (case.suite, case.roots) == ("auth", ["services/auth"])
    assert case.question.model_dump(exclude_unset=True) == question


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[{", "not valid JSON.*line 1"),
        (QUESTION, "must be a list"),
        (["Why?"], "question 1 must be an object"),
        ([QUESTION, QUESTION], "question 2 repeats the id 'a'"),
        ([{"id": "a", "question": "Why?"}], r"question 1 \('a'\): ground_truth: field required"),
        ([{**QUESTION, "expect": "17"}], "expect: input should be a valid array"),
        ([{**QUESTION, "expect": [" "]}], "expect: must not be blank"),
        ([{**QUESTION, "question": ""}], "question: must not be blank"),
    ],
)
def test_a_bad_suite_names_its_file_and_question(tmp_path, content, message):
    (tmp_path / "db.json").write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(DocsCheckError, match=rf"db\.json: .*{message}"):
        read_suite(tmp_path / "db.json")


def test_a_missing_suite_says_what_to_do(project):
    with pytest.raises(DocsCheckError, match="bench generate"):
        load_suites(project.config)
    project.suite("")
    with pytest.raises(DocsCheckError, match="Use one of: db"):
        load_suites(project.config, ["../db"])
