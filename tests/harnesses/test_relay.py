import pytest

from docs_check.harnesses import NUDGE_OPENING, Event, load_harness


@pytest.fixture(params=["opencode", "cline"])
def harness(request):
    return load_harness(request.param)


def test_a_prompt_names_its_conversation_and_folder(harness):
    payload = {"conversation": "one", "cwd": "/a repo", "prompt": "Tidy up."}

    assert harness.read_event("prompt", payload) == Event("prompt", "one", "/a repo", False)


def test_our_own_nudge_is_no_prompt(harness):
    payload = {"prompt": f'<user_input mode="act">{NUDGE_OPENING} Mend it.</user_input>'}

    assert harness.read_event("prompt", payload).kind == "other"


def test_fields_of_the_wrong_type_count_as_missing(harness):
    assert harness.read_event("stop", {"conversation": 1, "cwd": []}) == Event("stop", "", None, False)
