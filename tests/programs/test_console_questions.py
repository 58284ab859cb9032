import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.programs

MARKUP = '</textarea><img src=x onerror="alert(1)">'
POOL = {"id": "a/b &?#é", "question": "Pool size?", "ground_truth": "\n17", "tags": ["db", "x, y"], "note": "Zoë"}
PORT = {"id": "port", "question": f"Which port? {MARKUP}", "ground_truth": MARKUP, "difficulty": "hard"}


@pytest.fixture
def suite(repo):
    repo.write({".docs-check/suites/code.json": json.dumps([POOL, PORT], indent=2)})
    return repo.root / ".docs-check/suites/code.json"


def stored(suite):
    return json.loads(suite.read_text())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def edit_first(page):
    page.goto("/questions")
    page.get_by_role("link", name="Edit").first.click()
    page.locator("[name=question]").fill("Mine?")


def test_a_new_suite_gets_its_first_question(page, repo):
    page.goto("/questions")
    expect(page.locator(".empty")).to_contain_text("docs-check bench generate")
    page.get_by_label("New suite").fill("café")
    press(page, "Create")
    page.get_by_role("link", name="Add a question").click()
    page.locator("[name=question]").fill("Où ça?")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("must not be blank")
    page.locator("[name=expect]").fill("ici\nlà")
    page.get_by_label("Difficulty").select_option("hard")
    page.get_by_label("Tags").fill("a, b")
    press(page, "Save")
    expect(page.locator("article")).to_contain_text("Où ça?")
    added = {"id": "où-ça", "question": "Où ça?", "ground_truth": "", "expect": ["ici", "là"], "difficulty": "hard"}
    assert stored(repo.root / ".docs-check/suites/café.json") == [added | {"tags": ["a", "b"], "reviewed": False}]


def test_an_edit_keeps_what_an_editor_did_to_other_questions(page, suite):
    edit_first(page)
    suite.write_text(json.dumps([PORT | {"ground_truth": "80"}, POOL]))
    press(page, "Save")
    expect(page.locator("article")).to_have_count(2)
    assert stored(suite) == [PORT | {"ground_truth": "80"}, POOL | {"question": "Mine?"}]


@pytest.mark.parametrize(
    ("theirs", "shown", "button"),
    [
        (json.dumps([POOL | {"question": "Theirs?"}]), "Theirs?", "Save mine over it"),
        ("[]", "removed from the file", "Save as new"),
    ],
)
def test_a_conflict_loses_neither_side(page, suite, theirs, shown, button):
    edit_first(page)
    suite.write_text(theirs)
    press(page, "Save")
    expect(page.locator("main")).to_contain_text(shown)
    assert suite.read_text() == theirs
    press(page, button)
    expect(page.locator("article")).to_have_count(1)
    assert stored(suite)[0]["question"] == "Mine?"


def test_typing_outlasts_a_file_that_broke_meanwhile(page, suite):
    edit_first(page)
    suite.write_text("[{")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("not valid JSON")
    expect(page.locator("[name=question]")).to_have_value("Mine?")
    assert suite.read_text() == "[{"


def test_a_question_is_deleted(page, suite):
    edit_first(page)
    page.get_by_text("Delete this question").click()
    press(page, "Delete")
    expect(page.locator("article")).to_have_count(1)
    assert stored(suite) == [PORT]


def test_reviewed_flips_in_place_by_keyboard(page, suite):
    page.goto("/questions?reviewed=no")
    button = page.get_by_role("button", name="Reviewed").first
    for is_reviewed in (True, False):
        button.press("Space")
        expect(page.locator("#suites")).to_contain_text(f"{is_reviewed:d} of 2 reviewed")
        expect(button).to_have_attribute("aria-pressed", str(is_reviewed).lower())
        expect(button).to_be_focused()
        assert stored(suite) == [POOL | {"reviewed": is_reviewed}, PORT]


def test_a_question_that_changed_unseen_is_not_marked_reviewed(page, suite):
    page.goto("/questions")
    suite.write_text(json.dumps([POOL | {"ground_truth": "18"}]))
    press(page, "Reviewed")
    expect(page.get_by_role("alert")).to_contain_text("was changed in the file")
    assert "reviewed" not in stored(suite)[0]


def test_search_and_filters_narrow_the_list(page, suite):
    page.goto("/questions")
    page.get_by_role("searchbox").fill("SIZE pool")
    press(page, "Filter")
    expect(page.locator("article h3")).to_have_text([POOL["question"]])
    for query, shown in {"difficulty=hard": [PORT], "tag=db": [POOL], "reviewed=yes": []}.items():
        page.goto(f"/questions?{query}")
        expect(page.locator("article h3")).to_have_text([each["question"] for each in shown])


def test_markup_stays_text(page, suite):
    page.goto("/questions")
    expect(page.locator("article").last).to_contain_text(MARKUP)
    page.get_by_role("link", name="Edit").last.click()
    expect(page.locator("[name=ground_truth]")).to_have_value(MARKUP)


def test_a_broken_suite_is_flagged_and_the_rest_shows(page, suite):
    suite.with_name("bad.json").write_text("[{")
    page.goto("/questions")
    expect(page.locator("article")).to_have_count(2)
    page.get_by_role("link", name="bad unreadable").click()
    expect(page.get_by_role("alert")).to_contain_text("bad.json: not valid JSON")
