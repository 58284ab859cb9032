import pytest
from docs_bench.prompts import BUILT_IN_PROFILES, load_template, question_prompt
from docs_bench.records import Question

from docs_check.config import load_config
from docs_check.errors import DocsCheckError

QUESTION = Question(id="q", question="What does {{ 1 + 1 }} {% do?", ground_truth="the key", expect=["the key"])


def own_template(repo, content, name="mine"):
    repo.write({"docs-check.toml": f'[profiles.{name}]\nprompt = "p.md"'} | ({"p.md": content} if content else {}))
    return load_template(name, load_config(str(repo.root)))


def test_built_in_profiles_give_ever_less_guidance_and_never_the_answer(repo):
    config = load_config(str(repo.root))
    prompts = [question_prompt(QUESTION, ["db"], load_template(name, config)) for name in BUILT_IN_PROFILES]
    assert prompts == sorted(set(prompts), key=len, reverse=True)
    for prompt in [*prompts, question_prompt(QUESTION, ["db"], load_template(None, config))]:
        assert prompt.endswith(f"starts in: db\n\nQuestion: {QUESTION.question}")
        assert "the key" not in prompt
    assert question_prompt(QUESTION, [], load_template("api", config)) == f"Question: {QUESTION.question}"


def test_a_profile_places_the_question_itself(repo):
    template = own_template(repo, "In {{ roots[0] }}: {{ question }}", name="small")
    assert question_prompt(QUESTION, ["db"], template) == f"In db: {QUESTION.question}"


@pytest.mark.parametrize("content", ["Sé brief.\nGo.\n", "\ufeffSé brief.\r\nGo.".encode()])
def test_a_plain_file_is_guidance_before_the_question(repo, content):
    prompt = question_prompt(QUESTION, [], own_template(repo, content))
    assert prompt == f"Sé brief.\nGo.\n\nQuestion: {QUESTION.question}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        ("é".encode("utf-16"), "not UTF-8"),
        ("a\n{% if %}", "line 2"),
        ("{{ ground_truth }}", "'ground_truth' is undefined"),
        ("{{ question.__class__ }}", "unsafe"),
    ],
)
def test_a_bad_prompt_file_is_named_with_its_cause(repo, content, cause):
    with pytest.raises(DocsCheckError, match=rf"p\.md: .*{cause}"):
        own_template(repo, content)


def test_a_profile_without_a_prompt_has_the_default_and_an_unknown_one_is_an_error(repo):
    config = load_config(str(repo.write({"docs-check.toml": '[profiles.quick]\nmodel = "m"'}).root))
    assert load_template("quick", config) == load_template(None, config)
    with pytest.raises(DocsCheckError, match="quick, small"):
        load_template("tiny", config)
