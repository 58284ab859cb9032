import pytest

GUIDE = "# Guide\n\n## Setup (CI)\n\nInstall it first.\n\n## 安装\n\nText.\n\n<a id='own'></a>\n"


def broken(repo):
    return [(finding.reference, finding.replacement) for finding in repo.findings()]


def linking(*targets):
    return "".join(f"[text]({target})\n" for target in targets)


def test_links_that_lead_somewhere_are_quiet(repo):
    anchors = ["setup-ci", "安装", "%E5%AE%89%E8%A3%85", "own", "L3", "top", ""]
    others = ["docs", "/docs/", "docs/guide.md?plain=1", "https://example.com/a.md", "mailto:a@b.c", "../../issues"]
    text = linking(*others, *(f"/docs/guide.md#{anchor}" for anchor in anchors))
    assert broken(repo.write({"docs/guide.md": GUIDE, "README.md": text})) == []


def test_links_added_broken_are_reported(repo):
    targets = ["docs/no.md", "docs/guide.md/more", "docs/Guide.md", "docs/guide.md#no", "/docs/guide.md#no", "#no"]
    repo.write({"docs/guide.md": GUIDE, "README.md": linking(*targets)})
    assert broken(repo) == [(target, None) for target in targets]


def test_only_rendered_links_are_links(repo):
    assert broken(repo.write({"README.md": "`[a](a.md)`\n\n```\n[a](a.md)\n```\n\n<!-- [a](a.md) -->\n"})) == []


def test_a_link_that_was_already_broken_is_left(repo):
    assert broken(repo.commit({"README.md": linking("a.md")}).write({"README.md": "New.\n" + linking("a.md")})) == []


def test_a_link_to_something_ignored_is_left(repo):
    repo.write(
        {".gitignore": "build/\n.env\nshared\n", "README.md": linking("build/", "./build", "./.env", "shared/a.md")}
    )
    (repo.root / "shared").symlink_to(repo.root.parent)
    assert broken(repo) == []


def test_an_odd_target_hides_no_other(repo):
    assert ("b.md", None) in broken(repo.write({"README.md": linking("a%00/../../../a.md", "a%00/a.md", "b.md")}))


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("guide.md", "guide.md"),
        ("user guide.md", "user%20guide.md"),
        ("screen shot (1).png", "screen%20shot%20(1).png"),
        ("über.md", "über.md"),
        ("über.md", "%C3%BCber.md"),
        ("安装.md", "安装.md"),
    ],
)
def test_a_removed_target_is_found_however_it_is_written(repo, name, written):
    repo.commit({name: "Text.\n", "README.md": linking(written)}).write({name: None})
    assert broken(repo) == [(written, None)]


@pytest.mark.parametrize(
    ("doc", "text"),
    [
        ("a.md", "![logo](img/logo.png)\n"),
        ("a.md", '<img src="img/logo.png">\n'),
        ("a.md", "![logo][1]\n\n[1]: img/logo.png\n"),
        ("a.rst", ".. image:: img/logo.png\n"),
    ],
)
def test_a_moved_image_gets_its_new_path(repo, doc, text):
    repo.commit({doc: text, "img/logo.png": b"\x89PNG\0"}).write({"img/logo.png": None, "art/logo.png": b"\x89PNG\0"})
    assert broken(repo) == [("img/logo.png", "art/logo.png")]


def test_a_moved_doc_gets_its_links_mended(repo):
    repo.commit({"a.md": linking("guide.md#setup-ci"), "guide.md": GUIDE})
    repo.write({"a.md": None, "docs/a.md": linking("guide.md#setup-ci")})
    assert broken(repo) == [("guide.md#setup-ci", "../guide.md#setup-ci")]


def test_a_renamed_heading_gets_its_new_anchor(repo):
    repo.commit({"README.md": linking("guide.md#setup-ci"), "guide.md": GUIDE})
    repo.write({"guide.md": GUIDE.replace("Setup (CI)", "Install")})
    assert broken(repo) == [("guide.md#setup-ci", "guide.md#install")]


def test_a_renamed_heading_is_found_though_text_further_down_changed_too(repo):
    repo.commit({"a.md": "[a](#setup)\n\n## Setup\n\nInstall it.\n\n## Use\n\nRun it.\n"})
    repo.write({"a.md": "[a](#setup)\n\n## Install\n\nInstall it.\n\n## Usage\n\nRun it.\n"})
    assert broken(repo) == [("#setup", "#install")]


@pytest.mark.parametrize(("page", "target"), [("a/README.md", "a#安装"), ("README.md", "../#%E5%AE%89%E8%A3%85")])
def test_an_anchor_in_another_script_is_followed_through_a_folder(repo, page, target):
    repo.commit({page: GUIDE, "b/b.md" if target.startswith("..") else "b.md": linking(target)})
    assert broken(repo.write({page: "# Guide\n"})) == [(target, None)]


def test_an_agent_files_import_is_a_link(repo):
    repo.commit({"CLAUDE.md": "Ask @alice, and read @docs/style.md\n", "docs/style.md": "Be brief.\n"})
    assert broken(repo.write({"docs/style.md": None})) == [("docs/style.md", None)]


def test_a_url_of_this_repository_is_checked(repo):
    url = "https://github.com/owner/name/blob/main/guide.md"
    repo.git("remote", "add", "origin", "git@github.com:owner/name.git")
    repo.commit({"README.md": linking(url, url.replace("owner", "other")), "guide.md": GUIDE})
    assert broken(repo.write({"guide.md": None})) == [(url, None)]


def test_a_new_link_to_a_built_page_is_left_but_a_removed_page_is_not(repo):
    repo.commit({"docs/a.md": linking("old.html"), "docs/old.html": "<p>Old</p>\n"})
    repo.write({"docs/a.md": linking("old.html", "classes.html"), "docs/old.html": None})
    assert broken(repo) == [("old.html", None)]


def test_a_translation_shows_the_images_of_its_original(repo):
    page = "![](/img/a.png)\n"
    repo.commit({"docs/en/mkdocs.yml": "", "docs/de/mkdocs.yml": "", "docs/en/docs/img/a.png": b"png"})
    repo.write({"docs/de/docs/index.md": page, "docs/en/docs/index.md": page})
    assert repo.findings() == []


def test_a_doc_among_the_tests_is_test_data_unless_it_is_a_readme(repo):
    repo.commit().write({"tests/data/a.md": "[a](gone.md)", "tests/README.md": "[a](gone.md)"})
    assert [finding.path for finding in repo.findings()] == ["tests/README.md"]
