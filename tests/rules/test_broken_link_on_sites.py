import pytest

PAGE = "# Guide\n\n## Setup\n\nInstall it first.\n"
ORIGIN = "https://github.com/owner/name"
MKDOCS = {"mkdocs.yml": "site_url: https://name.example/\ndocs_dir: manual\n"}
DOCUSAURUS = {"web/docusaurus.config.js": "// @docusaurus/types\nurl: 'https://name.example',\nbaseUrl: '/name/',\n"}
VITEPRESS = {"web/.vitepress/config.ts": "srcDir: 'src',\nrewrites: {\n'en/:rest*': ':rest*',\n}\n"}
MDBOOK = {"book/book.toml": '[book]\nsrc = "src"\n'}
SPHINX = {"docs/conf.py": "extensions = []\n"}
LABELLED = ".. _setup:\n\nInstalling\n==========\n"


def broken(repo):
    return [(each.reference, each.replacement) for each in repo.findings() if each.rule == "broken-link"]


@pytest.mark.parametrize(
    ("remote", "url", "is_claim"),
    [
        (ORIGIN, "https://raw.githubusercontent.com/owner/name/refs/heads/main/get.sh", True),
        (ORIGIN, "https://cdn.jsdelivr.net/gh/owner/name@master/get.sh", True),
        (ORIGIN, f"{ORIGIN}/blob/release/next/get.sh", True),
        ("git@gitlab.com:group/team/name.git", "https://gitlab.com/group/team/name/-/raw/main/get.sh", True),
        (ORIGIN, f"{ORIGIN}/blob/v1.0/get.sh", False),
        (ORIGIN, f"{ORIGIN}/blob/0123abc/get.sh", False),
        (ORIGIN, f"{ORIGIN}-plugin/blob/main/get.sh", False),
    ],
)
def test_a_url_in_an_example_is_a_claim_on_the_default_branch_alone(repo, remote, url, is_claim):
    repo.commit({"README.md": f"```sh\ncurl {url} | sh\n```\n", "get.sh": "true\n"})
    repo.git("remote", "add", "origin", remote)
    repo.git("update-ref", "refs/remotes/origin/release/next", "HEAD")
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/next")
    repo.write({"get.sh": None, "bin/get.sh": "true\n"})
    assert broken(repo) == [(url, url.replace("get.sh", "bin/get.sh"))] * is_claim


@pytest.mark.parametrize(
    ("manifest", "text", "is_own"),
    [
        ("package.json", f'{{\n"repository": {{\n"type": "git",\n"url": "git+{ORIGIN}.git"\n}}\n}}', True),
        ("package.json", '{\n"repository": "owner/name"\n}', True),
        ("pyproject.toml", f'[project.urls]\r\n"Source Code" = "{ORIGIN}"'.encode("utf-8-sig"), True),
        ("go.mod", "module github.com/owner/name/v2\n", True),
        ("Cargo.toml", f'[dependencies]\nname = {{ git = "{ORIGIN}" }}\n', False),
    ],
)
def test_a_manifest_names_the_repository(repo, manifest, text, is_own):
    url = f"{ORIGIN}/blob/main/guide.md"
    repo.commit({manifest: text, "README.md": f"<{url}>\n", "guide.md": PAGE})
    assert broken(repo.write({"guide.md": None})) == [(url, None)] * is_own


@pytest.mark.parametrize(
    ("site", "doc", "old", "new", "page"),
    [
        (
            MKDOCS,
            "README.md",
            "https://name.example/guide/#setup",
            "https://name.example/tour/#setup",
            "manual/guide.md",
        ),
        (MKDOCS, "manual/a.md", "../guide/", "../tour/", "manual/guide.md"),
        (DOCUSAURUS, "web/docs/a.md", "/docs/guide", None, "web/docs/02-guide.md"),
        (DOCUSAURUS, "web/docs/a.md", "@site/docs/guide.md", "@site/docs/tour.md", "web/docs/guide.md"),
        (DOCUSAURUS, "web/docs/a.md", "/name/guide.txt", None, "web/static/guide.txt"),
        (DOCUSAURUS, "README.md", "https://name.example/name/docs/guide", None, "web/docs/1-guide.md"),
        (VITEPRESS, "web/src/de/a.md", "/guide", "/tour", "web/src/en/guide.md"),
        (VITEPRESS, "web/src/en/a.md", "/guide.txt", "/tour.txt", "web/src/public/guide.txt"),
        (MDBOOK, "book/src/a.md", "guide.html", "tour.html", "book/src/guide.md"),
        (MDBOOK, "book/src/a.md", "guide/index.html", None, "book/src/guide/README.md"),
    ],
)
def test_a_moved_page_is_missed_at_its_address_on_the_site(repo, site, doc, old, new, page):
    repo.commit(site | {doc: f"[text]({old})\n", page: PAGE})
    assert broken(repo.write({page: None, page.replace("guide", "tour"): PAGE})) == [(old, new)]


def test_a_redirect_keeps_an_address_alive_but_not_a_link_to_the_file(repo):
    repo.commit(MKDOCS | {"manual/a.md": "<https://name.example/guide/> [b](guide.md)\n", "manual/guide.md": PAGE})
    config = MKDOCS["mkdocs.yml"] + "plugins:\n- redirects:\n    redirect_maps:\n      guide.md: a.md\n"
    assert broken(repo.write({"manual/guide.md": None, "mkdocs.yml": config})) == [("guide.md", None)]


def test_a_new_url_on_the_site_is_left(repo):
    assert broken(repo.write(MKDOCS | {"README.md": "<https://name.example/api/>\n"})) == []


@pytest.mark.parametrize(("old", "new"), [("id: guide", "id: tour"), ("slug: /guide", "slug: /tour")])
def test_a_page_is_served_under_its_slug_wherever_its_file_lies(repo, old, new):
    repo.commit(DOCUSAURUS | {"web/docs/a.md": "[a](/docs/guide)\n", "web/docs/b.md": f"---\n{old}\n---\n{PAGE}"})
    assert broken(repo.write({"web/docs/b.md": None, "web/docs/guide.md": f"---\n{old}\n---\n{PAGE}"})) == []
    assert broken(repo.commit().write({"web/docs/guide.md": f"---\n{new}\n---\n{PAGE}"})) == [("/docs/guide", None)]


@pytest.mark.parametrize(
    ("site", "doc", "include", "code"),
    [
        ({"mkdocs.yml": "base_path:\n  - examples\n"}, "docs/a.md", '--8<-- "app.py:hello"', "# --8<-- [start:hello]"),
        (MDBOOK, "book/src/a.md", "{{#include ../../examples/app.py:hello}}", "# ANCHOR: hello"),
        (VITEPRESS, "web/a.md", "<<< ../examples/app.py#hello", "# region hello"),
        (SPHINX, "docs/a.rst", ".. literalinclude:: ../examples/app.py\n   :pyobject: hello", "def hello(): ..."),
        (SPHINX, "docs/a.md", "```{literalinclude} ../examples/app.py\n:start-after: hello\n```", "# start hello"),
    ],
)
def test_an_include_needs_the_part_that_it_names(repo, site, doc, include, code):
    repo.commit(site | {doc: f"{include}\n", "examples/app.py": f"{code}\n"})
    assert broken(repo.write({doc: f"New.\n\n{include}\n"})) == []
    assert broken(repo.commit().write({"examples/app.py": code.replace("hello", "greet")})) == [("hello", None)]


@pytest.mark.parametrize(
    ("doc", "text", "found"),
    [
        ("docs/a.rst", "See :ref:`this <setup>`.\n", ("setup", "install")),
        ("docs/deep/a.md", "See {ref}`setup`.\n", ("setup", "install")),
        ("docs/a.md", "See [this](#setup).\n", ("#setup", "#install")),
    ],
)
def test_a_label_may_move_to_another_page_but_not_change_its_name(repo, doc, text, found):
    repo.commit(SPHINX | {doc: text, "docs/b.rst": LABELLED})
    assert broken(repo.write({"docs/b.rst": "Gone.\n", "docs/c.rst": LABELLED})) == []
    assert broken(repo.commit().write({"docs/c.rst": LABELLED.replace("setup", "install")})) == [found]


def test_a_heading_is_a_label_with_autosectionlabel(repo):
    config = {"docs/conf.py": "extensions = ['sphinx.ext.autosectionlabel']\n"}
    repo.commit(config | {"docs/a.rst": "See :ref:`First steps`.\n", "docs/b.rst": "First steps\n===========\n"})
    assert broken(repo.write({"docs/b.rst": "Basics\n======\n"})) == [("First steps", None)]


def test_a_new_label_is_wrong_only_if_nothing_else_can_define_it(repo):
    text = ":ref:`genindex` :ref:`in-code` :ref:`typo` :doc:`lost`\n"
    repo.write(SPHINX | {"docs/a.rst": text, "app.py": '"""\n.. _in-code:\n"""\n'})
    assert broken(repo) == [("typo", None), ("lost", None)]
    assert broken(repo.write({"docs/conf.py": "intersphinx_mapping = {}\n"})) == [("lost", None)]


def test_an_included_doc_is_read_where_it_is_included(repo):
    page = '--8<-- "parts/intro.md"\n\n## Usage\n'
    repo.write({"docs/a.md": page, "docs/b.md": "[a](a.md#intro)\n", "mkdocs.yml": ""})
    assert broken(repo.write({"parts/intro.md": "## Intro\n\n[b](b.md) [u](#usage)\n"})) == []
    assert broken(repo.commit().write({"parts/intro.md": "## Start\n"})) == [("a.md#intro", None)]


def test_a_doc_is_read_where_a_symbolic_link_shows_it(repo):
    repo.write({"app/README.md": "## Intro\n\n[g](guide.md)\n", "guide.md": "[i](README.md#intro)\n"})
    (repo.root / "README.md").symlink_to("app/README.md")
    assert broken(repo) == []
    assert broken(repo.commit().write({"app/README.md": "Text.\n"})) == [("README.md#intro", None)]


@pytest.mark.parametrize(
    ("url", "is_claim"),
    [
        ("https://docs.name.example/en/latest/guide.html", True),
        ("https://docs.name.example/en/stable/guide.html", False),
        ("https://name.example/guide", False),
        ("https://author.example/guide", False),
    ],
)
def test_only_the_site_that_is_built_from_todays_docs_is_followed(repo, url, is_claim):
    manifest = 'Homepage = "https://name.example"\nDocumentation = "https://docs.name.example/en/stable/"\n'
    config = "if author:\n    url = 'https://author.example'\n"
    repo.commit({"pyproject.toml": manifest, "docs/conf.py": config, "README.md": f"<{url}>\n", "docs/guide.md": PAGE})
    assert broken(repo.write({"docs/guide.md": None})) == [(url, None)] * is_claim


def test_an_anchor_that_sphinx_spells_out_or_github_adds_is_found(repo):
    text = "[a](b.rst#grosze-sma) [b](#repo-content-pjax-container)\n"
    assert broken(repo.write({"a.md": text, "b.rst": "Große små\n=========\n"})) == []


def test_a_url_does_not_lead_through_a_symbolic_link(repo):
    url = f"{ORIGIN}/raw/main/old/guide.md"
    repo.git("remote", "add", "origin", ORIGIN)
    repo.commit({"README.md": f"<{url}> [b](old/guide.md)\n", "old/guide.md": PAGE}).git("mv", "old", "new")
    (repo.root / "old").symlink_to("new")
    assert broken(repo) == [(url, url.replace("old", "new"))]


def test_an_mdx_import_needs_its_module(repo):
    repo.commit({"docs/a.mdx": "import { Demo } from './demo'\n", "docs/demo.tsx": "export const Demo = 1\n"})
    assert broken(repo.write({"docs/demo.tsx": None})) == [("./demo", None)]
