import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docs_check.mentions.markdown import parse_markdown
from tests.mentions.markup_checks import assert_well_formed, docs_made_of, links, regions


def parse(text, mdx=False):
    markup = parse_markdown(text, mdx=mdx)
    assert_well_formed(text, markup)
    return markup


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("é😀" * 200 + " `run` and `` a`b ``", [("run", ""), ("a`b", "")]),
        ("| a |\n|---|\n| `--fast` |", [("--fast", "")]),
        ("<code>run</code> <kbd>q</kbd>", [("run", ""), ("q", "")]),
        ("`useRun(){:ts}`", [("useRun()", "")]),
        (
            '!!! note "Title"\n\n    Call `run`.\n\n    ???+ tip\n\n        `deep`',
            [("run", ""), ("deep", "")],
        ),
        ('=== "Tab"\n\n    `run`', [("run", "")]),
        (":::note\n`run`\n:::\n\n::: tip\nok\n:::", [("run", "")]),
        ("```{note}\nSee {py:func}`~pkg.run`.\n```", [("pkg.run", "func")]),
        ("```{eval-rst}\n.. autoclass:: Client\n```", [("Client", "autoclass")]),
        ("::: pkg.Client\n    options: {}", [("pkg.Client", "autodoc")]),
        ("<!-- `run` -->", []),
    ],
)
def test_finds_spans(text, expected):
    assert regions(text, parse(text), "span") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('```Python title="x"\nrun()\n```', [("run()\n", "python")]),
        ("- item\n\n  ~~~sh\n  run\n  ~~~\n", [("  run\n", "sh")]),
        ("> ```\n> run\n> ```", [("> run\n", "")]),
        ("````\nrun\n```", [("run\n```", "")]),
        ("<details>\n<summary>a</summary>\n```sh\na\n\nb\n```\n</details>\n\nc", [("a\n\nb\n", "sh")]),
        ("text\n\n    run\n", [("run\n", "")]),
        ('=== "Tab"\n\n    ```sh\n    run\n    ```', [("    run\n", "sh")]),
        ('<pre><code class="language-js">run()</code></pre>', [("run()", "js")]),
        ("```{code-block} toml\na = 1\n```", [("a = 1\n", "toml")]),
    ],
)
def test_an_example_is_the_code_between_its_fences(text, expected):
    assert regions(text, parse(text), "example") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[a](b.md "title") [c](<d e.md>) [f](g(1).md) []()', ["b.md", "d e.md", "g(1).md"]),
        ("[`](`](b.md)", ["b.md"]),
        ("[a][X] [x]\n\n[x]: b.md\n[unused]: https://a.b/c", ["b.md"]),
        ("<https://a.b/c> (see https://a.b/d).", ["https://a.b/c", "https://a.b/d"]),
        ("[https://a.b/c](d.md)", ["d.md"]),
        ('<a href="b.md">b</a> <a href={url}>c</a> <a href="{{ url }}">d</a>', ["b.md"]),
        ("`[a](b.md)` <!-- [a](b.md) https://a.b -->\n\n```\n[a](b.md) https://a.b\n```", []),
        ("note[^1]\n\n[^1]: [a](b.md)", ["b.md"]),
    ],
)
def test_only_rendered_links_are_links(text, expected):
    assert links(parse(text)) == [(target, "link") for target in expected]


def test_links_have_kinds():
    text = '[![a](a.png)](b.md) <source srcset="c.png 1x, d.png 2x"> {doc}`e` {ref}`title <f>`'
    assert links(parse(text)) == [
        ("a.png", "image"),
        ("b.md", "link"),
        ("c.png", "image"),
        ("d.png", "image"),
        ("e", "doc"),
        ("f", "label"),
    ]


def test_toctree_options_are_no_entries():
    assert links(parse("```{toctree}\n---\nmaxdepth: 3\n---\nsetup\n```")) == [("setup", "doc")]


@pytest.mark.parametrize(
    "text",
    [
        '--8<-- "a/b.md:part"',
        '```py\n--8<-- "a/b.md"\n```',
        '{% include "a/b.md" %}',
        "{!a/b.md!}",
        "```rust\n{{#include a/b.md:part}}\n```",
        "<<< a/b.md#part{2}",
        "<!--@include: a/b.md{3,}-->",
        "```{literalinclude} a/b.md\n```",
    ],
)
def test_an_include_is_a_link_and_generates_parts(text):
    markup = parse(text)
    assert links(markup) == [("a/b.md", "include")]
    assert markup.has_generated_parts


@pytest.mark.parametrize("text", ["Use `{!a.md!}`.", '```jinja\n<p>\n{% include "a.html" %}\n```'])
def test_an_include_that_is_only_shown_is_none(text):
    markup = parse(text)
    assert (markup.links, markup.has_generated_parts) == ([], False)


def test_headings_are_read_as_rendered():
    text = "---\ntitle: x\n---\n# *A* `b` {#own}\n\nGET /{id}\n---\n\n<h3 id='h'>C &amp; <b>d</b></h3>\n\n(label)="
    markup = parse(text)
    assert [(h.level, h.text) for h in markup.headings] == [(1, "A b"), (2, "GET /{id}"), (3, "C & d")]
    assert markup.ids == ["own", "h", "label"]
    assert regions(text, markup, "metadata")[0] == ("title: x\n", "")


def test_finds_comments():
    text = "a <!--one-->\n\n[//]: # (two)\n[//]: # (three)"
    assert regions(text, parse(text), "comment") == [("one", ""), ("two", ""), ("three", "")]


def test_mdx_under_a_tag_is_markdown():
    text = (
        "import A from './a.mdx'\nimport B from 'b'\n\n<Tabs items={[{ a: 1 > 0 }]}>\n  <Tab>\n"
        "    Call `run`, see [b](b.md).\n\n    ```js\n    go()\n    ```\n"
        "  </Tab>\n</Tabs>\n\n{/*\n# [c](c.md)\n*/}"
    )
    markup = parse(text, mdx=True)
    assert regions(text, markup, "span") == [("run", "")]
    assert regions(text, markup, "example") == [("    go()\n", "js")]
    assert links(markup) == [("./a.mdx", "include"), ("b.md", "link")]
    assert markup.headings == []


PIECES = (
    '`|```|```{note}\n|```{eval-rst}\n|```{include} a|[|]|](|)|![|[a]|[a]: |<|>|<a href="|"|'
    "<code>|</code>|<pre>|</pre>|<h1>|</h1>|<!--|-->|@include:|{/*|*/}|# |- |> |---|!!! a|"
    "{doc}|{#a}|{!a!}|{:a}|import a|::: a|[^a]"
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(docs_made_of(PIECES.split("|")), st.booleans())
def test_any_text_gives_well_formed_markup(text, mdx):
    assert_well_formed(text, parse_markdown(text, mdx=mdx))


@pytest.mark.parametrize("piece", ["[", "`a``", "<a b='", "<a b={", "<!--", "{!a", " ", "\n", "é[a]("])
def test_unclosed_syntax_takes_linear_time(piece):
    started = time.process_time()
    parse_markdown(piece * 30_000, mdx=True)
    assert time.process_time() - started < 2
