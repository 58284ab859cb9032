"""What keeps an agent program from running an installed hook, as far as its settings files show."""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docs_check.harnesses import load_harness
from docs_check.install import json_text
from docs_check.install.hook_entries import Call
from docs_check.install.project import Project


def find_obstacle(project: Project, harness: str, calls: dict[str, Call]) -> str | None:
    if switch := _off_switch(project.root, harness):
        return f"{switch} turns hooks off; change that setting"
    if not _is_trusted(project, harness, calls):
        return f"not trusted yet: {load_harness(harness).TRAITS.trust_step or 'trust this folder'}"
    return None


def _off_switch(root: Path, harness: str) -> str | None:
    # The key, the value that means off, and the files that may set it, strongest first.
    claude = [root / ".claude/settings.local.json", root / ".claude/settings.json"]
    switches = {
        "claude-code": ("disableAllHooks", True, [*claude, _home("CLAUDE_CONFIG_DIR", ".claude") / "settings.json"]),
        "codex": ("features.hooks", False, [root / ".codex/config.toml", _codex_config()]),
        "gemini": ("hooksConfig.enabled", False, [root / ".gemini/settings.json", _gemini_home() / "settings.json"]),
        "qwen": ("disableAllHooks", True, [root / ".qwen/settings.json", _qwen_home() / "settings.json"]),
        "copilot": (
            "disableAllHooks",
            True,
            [root / f".github/copilot/settings{kind}.json" for kind in (".local", "")],
        ),
    }
    key, off, paths = switches.get(harness, ("", None, []))
    for path in paths:
        if (value := _setting(path, *key.split("."))) is not None:
            return f"`{key}` in {path}" if value is off else None
    return None


def _is_trusted(project: Project, harness: str, calls: dict[str, Call]) -> bool:
    checks: dict[str, Callable[[], bool]] = {
        "codex": lambda: _codex_trusts(project, calls),
        "gemini": lambda: _gemini_trusts(project.root),
        "qwen": lambda: _qwen_trusts(project.root),
        "copilot": lambda: _copilot_trusts(project.root),
    }
    return harness not in checks or checks[harness]()


def _codex_trusts(project: Project, calls: dict[str, Call]) -> bool:
    roots = (project.root, project.git_dir.parent)  # a worktree inherits the main checkout's trust
    config = _codex_config()

    def is_approved(event: str, call: Call) -> bool:
        name = re.sub(r"(?<=.)([A-Z])", r"_\1", event).lower()
        keys = [f"{root}/.codex/hooks.json:{name}:{call.place[2]}:{call.place[4]}" for root in roots]
        handler = {"async": False, "timeout": 600, **call.entry}
        identity = json.dumps({"event_name": name, "hooks": [handler]}, sort_keys=True, separators=(",", ":"))
        digest = f"sha256:{hashlib.sha256(identity.encode()).hexdigest()}"
        states = [_setting(config, "hooks", "state", key) for key in keys]
        return any(_at(state, "trusted_hash") == digest and _at(state, "enabled") is not False for state in states)

    has_project = any(_setting(config, "projects", str(root), "trust_level") == "trusted" for root in roots)
    return has_project and all(is_approved(event, call) for event, call in calls.items())


def _gemini_trusts(root: Path) -> bool:
    if os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true" or _asks_for_trust(_gemini_home()) is False:
        return True
    return _folder_rule(_gemini_home(), root) in ("TRUST_FOLDER", "TRUST_PARENT")


def _qwen_trusts(root: Path) -> bool:
    return not _asks_for_trust(_qwen_home()) or _folder_rule(_qwen_home(), root) != "DO_NOT_TRUST"


def _asks_for_trust(home: Path) -> Any:
    return _setting(home / "settings.json", "security", "folderTrust", "enabled")


def _folder_rule(home: Path, root: Path) -> Any:
    """The rule of the nearest folder, in the file that Gemini CLI and Qwen Code share the format of."""
    rules = _setting(home / "trustedFolders.json")
    folders = {
        Path(folder).parent if rule == "TRUST_PARENT" else Path(folder): rule
        for folder, rule in (rules.items() if isinstance(rules, dict) else ())
    }
    return next((folders[folder] for folder in (root, *root.parents) if folder in folders), None)


def _copilot_trusts(root: Path) -> bool:
    folders = _setting(_home("COPILOT_HOME", ".copilot") / "config.json", "trustedFolders")
    is_listed = isinstance(folders, list) and any(root.is_relative_to(str(folder)) for folder in folders)
    return is_listed or os.environ.get("COPILOT_ALLOW_ALL") == "true"


def _codex_config() -> Path:
    return _home("CODEX_HOME", ".codex") / "config.toml"


def _gemini_home() -> Path:
    return _home("GEMINI_CLI_HOME", "") / ".gemini"


def _qwen_home() -> Path:
    return _home("QWEN_HOME", ".qwen")


def _home(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default)


def _setting(path: Path, *keys: str) -> Any:
    """None also where the file is missing or broken: then the program goes without it too."""
    try:
        text = path.read_text("utf-8-sig")
        return _at(tomllib.loads(text) if path.suffix == ".toml" else json_text.parse(text), *keys)
    except (OSError, ValueError):
        return None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
