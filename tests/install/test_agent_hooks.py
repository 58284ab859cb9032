import json

import pytest

from docs_check.errors import DocsCheckError
from docs_check.install.launcher import COMMAND_MARKER, agent_command

SETTINGS = ".claude/settings.json"
OURS = agent_command("claude-code", "stop")


def stop_hook(command, **more):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command, **more}]}]}})


def stop_entries(repo):
    hooks = json.loads((repo.root / SETTINGS).read_bytes())["hooks"]
    return [entry for group in hooks["Stop"] for entry in group["hooks"]]


@pytest.mark.parametrize("content", [b"", b"\n", b"{}", b"\xef\xbb\xbf", b'{"hooks": {"Stop": []}}'])
def test_empty_settings_get_both_hooks(repo, init, content):
    repo.write({SETTINGS: content})
    init()
    assert set(json.loads((repo.root / SETTINGS).read_bytes())["hooks"]) == {"UserPromptSubmit", "Stop"}
    assert [entry["command"] for entry in stop_entries(repo)] == [OURS]


def test_settings_keep_their_text_and_permissions(repo, init):
    start = '\ufeff{\r\n\t"note":   "é😀"'.encode()
    path = repo.write({SETTINGS: start + b"\r\n}"}).root / SETTINGS
    path.chmod(0o600)
    init()
    after = path.read_bytes()
    assert after.startswith(start + b',\r\n\t"hooks": {\r\n\t\t"UserPromptSubmit"')
    assert after.endswith(b"\r\n\t}\r\n}")
    assert after.count(b"\n") == after.count(b"\r\n")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("make lint", ["make lint", OURS]),
        (f"an older launcher {COMMAND_MARKER}", [OURS]),
        ('"/old env/bin/docs-check" hook claude-code || true', [OURS]),
        ("make && uv run docs-check hook claude-code", ["make && uv run docs-check hook claude-code"]),
    ],
)
def test_only_our_own_command_is_replaced(repo, init, command, expected):
    repo.write({SETTINGS: stop_hook(command)})
    init(force=True)
    assert [entry["command"] for entry in stop_entries(repo)] == expected


def test_a_changed_timeout_stays_until_force(repo, init):
    repo.write({SETTINGS: stop_hook("docs-check hook claude-code", timeout=5)})
    init()
    assert stop_entries(repo) == [{"type": "command", "command": OURS, "timeout": 5}]
    init(force=True)
    assert stop_entries(repo) == [{"type": "command", "command": OURS, "timeout": 30}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n  "a": ', ":2:8: not valid JSON"),
        (b"{\n  // note\n}", ":2:3: not valid JSON (a comment"),
        (b"[]", "the top level must be an object"),
        (b'{"hooks": null}', "`hooks` must be an object"),
        (b'{"hooks": {"Stop": {}}}', "`hooks.Stop` must be a list"),
        (b'{"hooks": {"Stop": [{"command": "x"}]}}', "`hooks.Stop[0].hooks` must be a list"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_settings_stop_init_with_the_place_and_the_entry_to_paste(repo, init, files, content, message):
    repo.write({SETTINGS: content})
    before = files()
    with pytest.raises(DocsCheckError) as error:
        init()
    problem, paste = str(error.value).split("paste in: ")
    assert message in problem
    assert json.loads(paste)["hooks"]["Stop"][0]["hooks"][0]["command"] == OURS
    assert files() == before


def test_a_link_is_followed_inside_the_repository(repo, init):
    repo.write({"shared/settings.json": "{}"})
    (repo.root / ".claude").mkdir()
    (repo.root / SETTINGS).symlink_to("../shared/settings.json")
    init()
    assert (repo.root / SETTINGS).is_symlink()
    assert stop_entries(repo)[0]["command"] == OURS


def test_a_link_out_of_the_repository_is_refused(repo, init, tmp_path):
    (repo.root / ".claude").symlink_to(tmp_path)
    with pytest.raises(DocsCheckError, match="outside this repository"):
        init()
    assert not (tmp_path / "settings.json").exists()
