import math

import pytest

from docs_check.mentions.doc import Doc
from docs_check.mentions.passages import Passage, PassageIndex, passages_of, terms_in


def rank(passages, query):
    return PassageIndex(passages).rank(query)


def spans(text, path="a.md"):
    return [(passage.line, passage.end_line) for passage in passages_of(Doc(path, text))]


def test_a_heading_starts_a_passage_unless_it_is_in_code_or_follows_another():
    assert spans("Intro\n\n# A\n\n## B\ntext\n```\n# comment\n```\n\n## C\nmore\n") == [(1, 1), (3, 9), (11, 12)]
    assert spans("A\n===\n\ntext\n\nB\n===\n\nmore", "a.rst") == [(1, 4), (6, 9)]
    assert spans("\n\n") == []


def test_a_long_section_is_cut_at_a_blank_line_if_it_has_one():
    assert spans(("line\n" * 10 + "\n") * 3) == [(1, 21), (23, 32)]
    assert spans("# Title\n\n" + "line\n" * 30) == [(1, 25), (26, 32)]


PASSAGES = [Passage("a.md", 1, 1, text) for text in ("the poolSize", "the retry", "the end")]


def test_any_spelling_of_a_name_finds_its_passage():
    [(score, found)] = rank(PASSAGES, terms_in("--pool-size"))
    assert found.text == "the poolSize"
    relative_length = len(found.text) * len(PASSAGES) / sum(len(passage.text) for passage in PASSAGES)
    assert score == pytest.approx(2 * math.log(1 + 2.5 / 1.5) * 2.2 / (1 + 1.2 * (0.4 + 0.6 * relative_length)))


def test_weights_decide_between_terms():
    assert rank(PASSAGES, {"pool": 1, "retry": 3})[0][1].text == "the retry"
    assert rank(PASSAGES, {"pool": 3, "retry": 1})[0][1].text == "the poolSize"
    assert rank([], {"pool": 1}) == []
