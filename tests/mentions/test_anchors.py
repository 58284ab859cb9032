import pytest

from docs_check.mentions.anchors import Anchors, github_anchors
from docs_check.mentions.markdown import parse_markdown


def parse(text):
    return parse_markdown(text, mdx=False)


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Setup (CI)", "setup-ci"),
        ("The `--dry_run` [flag](a.md)", "the---dry_run-flag"),
        ("🚀 Größe & 安装", "-größe--安装"),
        ("Tool ![badge](a.svg)", "tool-"),
    ],
)
def test_github_anchor(heading, anchor):
    assert github_anchors(parse(f"# {heading}")) == [anchor]


def test_repeats_are_numbered_past_taken_anchors():
    assert github_anchors(parse("# Use\n# Use 1\n# Use\n# Use")) == ["use", "use-1", "use-2", "use-3"]


@pytest.mark.parametrize(
    "fragment",
    ["", "top", "CAFÉ", "caf%C3%A9", "user-content-café", "-care", "%EF%B8%8F-care", "own", "old", "fn-1"],
)
def test_accepts_what_a_browser_would_find(fragment):
    anchors = Anchors(parse('# Café\n# ⚠️ Care\n# Mine {#own}\n<a name="old"></a>\n\n[^1]: note'))
    assert anchors.has(fragment, site=False)
    assert not anchors.has(fragment + "x", site=True)


@pytest.mark.parametrize(
    ("fragment", "index"), [("use_1", 1), ("cafe-bar", 2), ("_2-run-a-b", 3), ("run-ab", 3), ("run-a-b", 3)]
)
def test_site_anchors_count_only_on_a_site(fragment, index):
    anchors = Anchors(parse("# Use\n# Use\n# Café & bar\n# 2. Run a.b"))
    assert anchors.heading_of(fragment, site=True) == index
    assert not anchors.has(fragment, site=False)


def test_an_explicit_id_names_its_heading():
    anchors = Anchors(parse("# One\n# Two {#second}"))
    assert [anchors.heading_of(name, site=False) for name in ("one", "second", "")] == [0, 1, None]
