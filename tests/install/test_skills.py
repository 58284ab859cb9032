import pytest

from docs_check.install import skills

COPY = ".claude/skills/extra/SKILL.md"


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Make these the files of the one skill that is shipped."""

    def release(files):
        folder = tmp_path / f"skills-{len(list(tmp_path.iterdir()))}"
        (folder / "extra").mkdir(parents=True)
        for name, text in files.items():
            (folder / "extra" / name).write_text(text)
        monkeypatch.setattr(skills, "data_folder", lambda _: folder)

    release({"SKILL.md": "one\n", "notes.md": "more\n"})
    return release


@pytest.mark.parametrize(
    ("agents", "folders"),
    [
        ([], []),
        (["codex", "gemini", "cursor"], [".agents"]),
        (["claude-code", "cursor", "copilot"], [".claude"]),
        (["claude-code", "codex"], [".agents", ".claude"]),
    ],
)
def test_each_harness_gets_the_skills_in_the_fewest_copies(repo, init, agents, folders):
    init(agents=agents)
    for name in ("document-module", "refresh-docs"):
        copies = sorted(repo.root.glob(f".*/skills/{name}/SKILL.md"))
        assert [copy.parents[2].name for copy in copies] == folders
        assert all(copy.read_text().startswith(f"---\nname: {name}\ndescription: ") for copy in copies)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_an_old_copy_is_renewed(repo, init, ship, newline):
    init()
    repo.write({COPY: (repo.root / COPY).read_bytes().replace(b"\n", newline)})
    ship({"SKILL.md": "two\n"})
    init()
    assert (repo.root / COPY).read_text().startswith("two\n")
    assert not (repo.root / COPY).with_name("notes.md").exists()


def test_an_edited_copy_stays_whole_until_force(repo, init, uninstall, ship):
    init()
    copy = repo.root / COPY
    copy.write_text("mine\n" + copy.read_text())
    init()
    assert "you have edited this skill" in uninstall()
    assert copy.read_text().startswith("mine\n")
    assert copy.with_name("notes.md").exists()
    init(force=True)
    assert copy.read_text().startswith("one\n")
    uninstall()
    assert not copy.parent.exists()


def test_a_foreign_skill_of_the_same_name_is_never_touched(repo, init, uninstall, ship):
    repo.write({COPY: "theirs\n"})
    init(force=True)
    assert [path.read_text() for path in (repo.root / COPY).parent.iterdir()] == ["theirs\n"]
    uninstall()
    assert (repo.root / COPY).read_text() == "theirs\n"


def test_a_skills_folder_that_links_out_of_the_repository_is_not_written(repo, init, tmp_path):
    (tmp_path / "personal").mkdir()
    (repo.root / ".agents").symlink_to(tmp_path / "personal")
    init(agents=["codex"])
    assert not any((tmp_path / "personal").iterdir())
