import time

import pytest
from hypothesis import given, settings

from docs_check.mentions.rst import parse_rst
from tests.mentions.markup_checks import assert_well_formed, docs_made_of, links, regions


def test_heading_levels_follow_the_order_of_adornments():
    text = "=====\n One\n=====\n\nThe ``run`` call\n================\n\nThree\n`````\n\n----\n\nFour\n====\n"
    markup = parse_rst(text)
    assert [(h.level, h.text) for h in markup.headings] == [
        (1, "One"),
        (2, "The run call"),
        (3, "Three"),
        (2, "Four"),
    ]
    assert regions(text, markup, "span") == [("run", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("``a`` and `b`, not `c`_", [("a", ""), ("b", "")]),
        (":py:func:`~pkg.run` :meth:`the\ncall <A.go>`", [("pkg.run", "func"), ("A.go", "meth")]),
        (":file:`.env`", [(".env", "file")]),
        (".. autoclass:: Client\n   :members:\n\n   Has ``go``.", [("Client", "autoclass"), ("go", "")]),
        (".. note::\n\n   Call ``run``.", [("run", "")]),
        (".. old ``run``\n   and ``go``\n\n``new``", [("new", "")]),
        ("an open ` tick\n\n``run``", [("run", "")]),
    ],
)
def test_finds_spans(text, expected):
    assert regions(text, parse_rst(text), "span") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Run::\n\n  a\n\n  b\n\nDone.", [("  a\n\n  b", "")]),
        ("- Run::\n\n    a\n\n  Done.", [("    a", "")]),
        (">>> a\n1\n\nDone.", [(">>> a\n1", "pycon")]),
        (".. code-block:: Python\n   :linenos:\n\n   a\n\nDone.", [("   a", "python")]),
        (".. click:example::\n\n   a", [("   a", "")]),
    ],
)
def test_finds_examples(text, expected):
    assert regions(text, parse_rst(text), "example") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`a <b.rst>`_ `c <name_>`_ https://a.b/c.", [("b.rst", "link"), ("https://a.b/c", "link")]),
        (".. _a: b.rst\n.. _c:\n   https://a.b", [("b.rst", "link"), ("https://a.b", "link")]),
        (".. |a| image:: a.png\n   :target: b.rst", [("a.png", "image"), ("b.rst", "link")]),
        (".. include:: a.rst\n.. include:: <isonum.txt>", [("a.rst", "include")]),
        (":doc:`a` :ref:`b <c>` :download:`d.zip`", [("a", "doc"), ("c", "label"), ("d.zip", "link")]),
        (".. toctree::\n   :glob:\n\n   a\n   B: c <b>\n   self\n   c/*", [("a", "doc"), ("b", "doc")]),
        ("``https://a.b``\n\n.. https://a.b\n\n::\n\n  `a <b>`_", []),
    ],
)
def test_finds_links(text, expected):
    assert links(parse_rst(text)) == expected


def test_labels_are_ids():
    assert parse_rst(".. _one:\n\n.. _`two: 2`:\n\n.. _link: a.rst\n\n_`three`").ids == [
        "one",
        "two: 2",
        "three",
    ]


PIECES = (
    "`|``|`_|<|>|::|.. |..|_a:|__ |- |====|>>> |:doc:|:func:|~|:target: |.. code::|.. image:: |.. toctree::|.. class::"
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(docs_made_of(PIECES.split("|")))
def test_any_text_gives_well_formed_markup(text):
    assert_well_formed(text, parse_rst(text))


@pytest.mark.parametrize("piece", ["`", " ``a`", " `a\n", ":a", "a::\n\n", ".. ", ">>> a\n", " "])
def test_unclosed_syntax_takes_linear_time(piece):
    started = time.process_time()
    parse_rst(piece * 30_000)
    assert time.process_time() - started < 2
