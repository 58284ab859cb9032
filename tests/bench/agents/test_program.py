import json
import platform
import shutil
import sys

import pytest
from docs_bench.agents import Request, load_agent
from docs_bench.agents.adapters import ADAPTERS
from docs_bench.agents.failures import classify
from docs_bench.agents.program import KEPT_CHARACTERS
from docs_bench.agents.tools import files_read, tool_call

from docs_check.config import KEYS, load_config
from docs_check.errors import DocsCheckError
from tests.repo import Repo

ECHO = "import json, sys; print(json.dumps([sys.argv[1:], sys.stdin.read()]))"


@pytest.fixture
def ask(tmp_path):
    def ask(code, *words, like=None, prompt="Why?", **options):
        config = f"[agents.mine]\ncommand = {json.dumps([sys.executable, '-c', code, *words])}\n"
        (tmp_path / "docs-check.toml").write_text(config + (f'like = "{like}"' if like else ""))
        return load_agent("mine", load_config(str(tmp_path))).ask(Request(prompt, tmp_path, **options))

    return ask


def printing(*events, before=b""):
    stream = before + "\r\n".join(json.dumps(event, ensure_ascii=False) for event in events).encode()
    return f"import sys; sys.stdout.buffer.write({stream!r})"


def claude_result(answer="Yes", model="claude-sonnet-4-5", basis="list"):
    usage = {"inputTokens": 1000, "outputTokens": 100, "cacheReadInputTokens": 2000, "costBasis": basis}
    return {"type": "result", "result": answer, "total_cost_usd": 7, "modelUsage": {model: usage}}


def test_a_plain_command_answers_a_prompt_on_stdin(ask):
    attempt = ask(ECHO, prompt="Où?")
    assert json.loads(attempt.answer) == [[], "Où?"]
    assert (attempt.usage.total_tokens, attempt.cost_usd, attempt.files_read) == (None, None, None)


def test_placeholders_are_filled_once(ask):
    attempt = ask(ECHO, "-m={model}", "{prompt}", prompt="$(id) {model}", model="tiny")
    assert json.loads(attempt.answer) == [["-m=tiny", "$(id) {model}"], ""]


@pytest.mark.parametrize("like", ADAPTERS)
@pytest.mark.parametrize("words", [(), ("--model", "{model}")])
def test_a_program_is_given_its_model_once(ask, like, words):
    arguments, stdin = json.loads(ask(ECHO, *words, like=like, model="tiny").stdout)
    assert (arguments.count("--model"), arguments[arguments.index("--model") + 1], stdin) == (1, "tiny", "Why?")


def test_the_login_is_inherited_and_the_parent_session_is_not(ask, monkeypatch):
    names = ["ANTHROPIC_API_KEY", "GIT_DIR", "CLAUDECODE", "DOCS_CHECK_SUITES_DIR", "DOCS_CHECK_HOOKS"]
    for name in names:
        monkeypatch.setenv(name, "set")
    assert ask(f"import os; print(*map(os.getenv, {names}))").answer == "set None None None off"


def test_banners_and_bad_bytes_are_skipped(ask):
    code = printing(claude_result("a\u2028b"), before=b"Welcome \xff\n[1]\n{cut\n")
    assert ask(code, like="claude-code").answer == "a\u2028b"


def test_half_a_character_can_be_stored(ask):
    line = json.dumps(claude_result("cut \ud83d"))
    assert '"cut ?"' in ask(f"print({line!r})", like="claude-code").model_dump_json()


@pytest.mark.parametrize("like", ADAPTERS)
def test_events_of_an_unknown_shape_are_unreadable(ask, like):
    events = [{"type": name} for name in ("assistant", "item.completed", "tool_use", "tool_call", "agent_event")]
    attempt = ask(printing(*events), like=like)
    assert attempt.failure.kind == "unreadable"
    assert "tool_use" in attempt.stdout


def test_a_blank_answer_is_a_failure_that_still_costs(ask):
    attempt = ask(printing(claude_result(" \n")), like="claude-code")
    assert (attempt.failure.kind, attempt.answer, attempt.cost_usd) == ("unreadable", None, 7)


def test_a_crash_keeps_both_ends_of_both_streams(ask):
    attempt = ask("import sys; print('a' + 'x' * 10**6 + 'z'); sys.exit('broken')")
    assert (attempt.failure.kind, attempt.failure.message) == ("crash", "exit code 1: broken")
    assert (attempt.stdout[0], attempt.stdout[-2:], attempt.stderr) == ("a", "z\n", "broken\n")
    assert len(attempt.stdout) < KEPT_CHARACTERS + 100


@pytest.mark.parametrize(
    ("model", "basis", "cost", "is_estimate"),
    [
        ("claude-sonnet-4-5", "list", 7, False),
        ("claude-sonnet-4-5", "unknown", pytest.approx((1000 * 3 + 2000 * 0.3 + 100 * 15) / 1e6), True),
        ("home-made", "unknown", None, False),
    ],
)
def test_cost_is_the_programs_own_or_an_estimate_or_unknown(ask, model, basis, cost, is_estimate):
    attempt = ask(printing(claude_result(model=model, basis=basis)), like="claude-code")
    assert (attempt.cost_usd, attempt.cost_is_estimate) == (cost, is_estimate)


def test_cursors_documented_stream_is_read(ask):
    call = {"readToolCall": {"args": {"path": "docs-check.toml"}, "result": {"success": {}}}}
    usage = {"inputTokens": 10, "outputTokens": 5, "cacheReadTokens": 20, "cacheWriteTokens": 30}
    events = [{"type": "tool_call", "subtype": "completed", "tool_call": call}]
    attempt = ask(printing(*events, {"type": "result", "result": "Yes", "usage": usage}), like="cursor")
    assert (attempt.answer, attempt.files_read, attempt.usage.total_tokens) == ("Yes", ["docs-check.toml"], 65)


def test_an_http_error_that_qwen_calls_a_success_is_a_failure(ask):
    assert ask(printing({"type": "result", "result": "[API Error: 401 No]"}), like="qwen").failure.kind == "login"


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        ("Not logged in", "login"),
        ("status 401: no", "login"),
        ("429 Too many calls for this API key", "rate_limit"),
        ("TypeError at main.js:401:429", "crash"),
        ("no route to localhost:401/v1", "crash"),
        ("no module named app/auth.py", "crash"),
    ],
)
def test_errors_are_told_apart(error, kind):
    assert classify(error).kind == kind


@pytest.mark.parametrize(
    ("script", "read"),
    [
        ("/bin/bash -lc \"sed -n '1,40p' a.md\"", ["a.md"]),
        ("cd docs && nl -ba 'b c.md' | head -5\ncat ../a.md", ["docs/b c.md", "a.md"]),
        ("rg word a.md; ls a.md; cat missing.md docs /etc/passwd", []),
        ("cat 'a.md", []),
    ],
)
def test_files_read_by_a_shell_command(repo, script, read):
    repo.write({"a.md": "a", "docs/b c.md": "b"})
    assert files_read([tool_call("bash", {"command": script}, False)], repo.root) == read


def test_like_takes_the_name_of_each_adapter():
    assert next(key.choices for key in KEYS if key.name == "like") == tuple(ADAPTERS)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("", "unknown agent 'mine'"),
        ("[agents.mine]", "'agents.mine.command' must be a list"),
        ('[agents.mine]\ncommand = "a b"', "'agents.mine.command' must be a list"),
        ('[agents.mine]\ncommand = ["a"]\nlike = "codx"', "did you mean 'codex'"),
        ('[agents.codex]\ncommand = ["a"]', "built-in agent"),
        ('[agents.mine]\ncommand = ["./absent"]', "not installed"),
    ],
)
def test_a_mistake_in_the_configuration_is_named(tmp_path, config, message):
    (tmp_path / "docs-check.toml").write_text(config)
    with pytest.raises(DocsCheckError, match=message):
        load_agent("mine", load_config(str(tmp_path))).preflight(None)


def test_the_list_names_what_is_missing_and_needs_no_repository(tmp_path):
    (tmp_path / "docs-check.toml").write_text(
        f"[agents.mine]\ncommand = {json.dumps([sys.executable])}\nlike = 'codex'"
    )
    (tmp_path / "git").symlink_to(shutil.which("git"))
    lines = Repo(tmp_path).run("bench", "agents", env={"PATH": str(tmp_path)}).stdout.splitlines()
    assert [line.split()[:3] for line in lines[:-1]] == [[name, "not", "installed"] for name in ADAPTERS]
    assert lines[-1].split()[:2] == ["mine", platform.python_version()]
