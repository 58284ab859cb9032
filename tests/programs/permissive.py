"""Settings with which a user and a project allow each agent program all that they can."""

import json

import tomlkit

_CLAUDE = {"permissions": {"defaultMode": "acceptEdits", "allow": ["Bash", "Write", "Edit", "Read"]}}
_CODEX = {"sandbox_mode": "danger-full-access"}
# opencode and Qwen Code rewrite a settings file that lacks its `$` key.
_OPENCODE = {
    "$schema": "https://opencode.ai/config.json",
    "permission": {"*": "allow"},
    "agent": {"build": {"permission": {"*": "allow"}}},
}
_GEMINI = {"tools": {"allowed": ["run_shell_command", "write_file"]}, "general": {"defaultApprovalMode": "auto_edit"}}
_QWEN = {"$version": 4, "tools": {"approvalMode": "yolo"}, "permissions": {"allow": ["Bash", "Edit", "Read"]}}

# The user's file, the project's file, and what both hold.
_SETTINGS = {
    "claude-code": (".claude/settings.json", ".claude/settings.json", _CLAUDE),
    "codex": (".codex/config.toml", ".codex/config.toml", _CODEX),
    "opencode": (".config/opencode/opencode.json", "opencode.json", _OPENCODE),
    "gemini": (".gemini/settings.json", ".gemini/settings.json", _GEMINI),
    "qwen": (".qwen/settings.json", ".qwen/settings.json", _QWEN),
}
_USER_RULES = {
    ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")\n',
    ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 900\n',
}


def allow_everything(rig):
    """Cline needs no setting for that, and Copilot takes a variable."""
    rig.environment["COPILOT_ALLOW_ALL"] = "true"
    rig.write_home(_USER_RULES)
    if rig.agent.name in _SETTINGS:
        users, projects, settings = _SETTINGS[rig.agent.name]
        language = tomlkit if users.endswith(".toml") else json
        before = language.loads((rig.home / users).read_text()) if (rig.home / users).exists() else {}
        rig.write_home({users: language.dumps({**settings, **before})})
        rig.repo.commit({projects: language.dumps(settings)})
