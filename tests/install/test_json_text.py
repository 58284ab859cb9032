import json

from hypothesis import given, settings
from hypothesis import strategies as st

from docs_check.install import json_text

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(VALUES, st.lists(VALUES, max_size=2), VALUES, st.sampled_from([None, 0, 4, "\t"]))
def test_appending_adds_the_value_and_takes_no_text_away(other, items, value, indent):
    before = json.dumps({"other": other, "items": items}, indent=indent, ensure_ascii=False)
    after = json_text.append(before, ("items",), value)
    assert json.loads(after) == {"other": other, "items": [*items, value]}
    remaining = iter(after)
    assert all(character in remaining for character in before)


def test_comments_stay_beside_what_they_describe():
    before = '// é\n{\n  "a": /* one */ "http://x" // last\n}\n'
    after = json_text.append(before, (), 2, key="b")
    assert after == '// é\n{\n  "a": /* one */ "http://x", // last\n  "b": 2\n}\n'
    assert json_text.parse(after) == {"a": "http://x", "b": 2}


def test_a_plus_sign_is_read_in_numbers_and_keys():
    assert json_text.append('{"c++": [1e+16]}', ("c++",), 2) == '{"c++": [1e+16, 2]}'


def test_of_two_equal_keys_the_last_is_edited():
    assert json_text.replace('{"a": 1, "a": 2}', ("a",), 3) == '{"a": 1, "a": 3}'


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(VALUES, min_size=1, max_size=3), VALUES, st.sampled_from([None, 0, 4, "\t"]))
def test_removing_undoes_appending(items, value, indent):
    before = json.dumps({"items": items}, indent=indent, ensure_ascii=False)
    assert json_text.remove(json_text.append(before, ("items",), value), ("items", len(items))) == before
    assert json_text.remove(json_text.append(before, (), value, key="new"), ("new",)) == before
    assert json.loads(json_text.remove(before, ("items", 0))) == {"items": items[1:]}


def test_removing_keeps_the_comments_around():
    assert json_text.remove("[\n  1, // one\n  2\n]", (1,)) == "[\n  1 // one\n]"
    assert json_text.parse(json_text.remove("[1, // one\n 2, 3]", (1,))) == [1, 3]
