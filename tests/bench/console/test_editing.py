import json
import stat

import pytest
from docs_bench.console import editing
from docs_bench.console.drafts import Draft, version_of
from docs_bench.suites import read_suite

from docs_check.errors import DocsCheckError

FIRST = {"note": {"by": "Zoë"}, "question": "Où? 🙂", "id": "a/b", "ground_truth": "Ici\r\n", "tags": ["x, y"]}
SECOND = {"id": "two", "question": "Two?", "ground_truth": "2", "reviewed": False}
ADDED = {"id": "três", "question": "Três?", "ground_truth": "3", "expect": ["3", "three"]}
ADDED |= {"difficulty": "medium", "tags": [], "reviewed": False}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "suite.json"
    path.write_text(json.dumps([FIRST, SECOND]))
    return path


def retype(path, index, **typed):
    question = read_suite(path)[index]
    editing.update(path, question.id, version_of(question), Draft.of(question)._replace(**typed).changes_to)


@pytest.mark.parametrize("indent", [None, 2, 4, "\t"])
@pytest.mark.parametrize(("mark", "newline", "end"), [("", "\n", "\n"), ("\ufeff", "\r\n", "")])
def test_edits_keep_the_way_the_file_was_saved(path, indent, mark, newline, end):
    def saved(*items):
        return (mark + json.dumps(items, indent=indent, ensure_ascii=False) + end).replace("\n", newline).encode()

    path.write_bytes(saved(FIRST, SECOND))
    retype(path, 0, question="Là?", reviewed=True)
    first = FIRST | {"question": "Là?", "reviewed": True}
    assert path.read_bytes() == saved(first, SECOND)
    editing.add(path, Draft(question="Três?", ground_truth="3", expect="3\n\n three "))
    assert path.read_bytes() == saved(first, SECOND, ADDED)
    editing.delete(path, "two", version_of(read_suite(path)[1]))
    assert path.read_bytes() == saved(first, ADDED)


@pytest.mark.parametrize(("typed", "why"), [({"id": "a/b"}, "repeats the id"), ({"ground_truth": " "}, "blank")])
def test_an_edit_that_would_break_the_suite_is_refused(path, typed, why):
    before = path.read_bytes()
    with pytest.raises(DocsCheckError, match=why):
        retype(path, 1, **typed)
    assert path.read_bytes() == before


def test_a_save_by_an_editor_during_the_write_wins(path, monkeypatch):
    write = editing.write_atomically
    monkeypatch.setattr(editing, "write_atomically", lambda *args: (write(*args), path.write_text("[]")))
    with pytest.raises(DocsCheckError, match="same moment"):
        retype(path, 1, question="Mine?")
    assert path.read_text() == "[]"
    assert list(path.parent.iterdir()) == [path]


def test_the_file_keeps_its_permissions(path):
    path.chmod(0o640)
    retype(path, 1, reviewed=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
