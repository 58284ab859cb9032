"""How each agent program runs offline, and what it calls its tools."""

import json
import shlex
import subprocess

import tomlkit

from tests.programs.model.script import Reply

KEY = "dummy-key"
MODEL = "scripted-model"


class Agent:
    """`shell`, `read`, `write` and `finish` make script steps; their options are the fields of Reply."""

    name: str
    # Headless, allowed to edit and to run commands, with the prompt on stdin.
    command: str

    def variables(self, url):
        return {}

    def home_files(self, url):
        return {}

    def trust(self, rig):
        """Do what a user must before the repository's hooks run."""

    def finish(self, text="Done.", **options):
        return Reply(text, **options)

    def shell(self, command, **options):
        tool, arguments = self.shell_call(command)
        return Reply(tool=tool, arguments=arguments, **options)

    def read(self, path, **options):
        """`path` must be absolute for Cline and Qwen Code."""
        tool, arguments = self.read_call(str(path))
        return Reply(tool=tool, arguments=arguments, **options)

    def write(self, path, text):
        tool, arguments = self.write_call(str(path), text)
        return Reply(tool=tool, arguments=arguments)


class ClaudeCode(Agent):
    name = "claude-code"
    command = "claude -p --output-format stream-json --verbose --permission-mode acceptEdits --allowedTools Bash"

    def variables(self, url):
        return {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            # By default it retries an HTTP error for three minutes.
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }

    def shell_call(self, command):
        return "Bash", {"command": command}

    def write_call(self, path, text):
        return "Write", {"file_path": path, "content": text}

    def read_call(self, path):
        return "Read", {"file_path": path}


class Codex(Agent):
    name = "codex"
    command = "codex exec --json --sandbox workspace-write -"
    config_path = ".codex/config.toml"

    def variables(self, url):
        return {"SCRIPTED_API_KEY": KEY}

    def home_files(self, url):
        provider = {"name": "scripted", "base_url": f"{url}/v1", "env_key": "SCRIPTED_API_KEY"}
        config = {
            "model_provider": "scripted",
            "approval_policy": "never",
            "analytics": {"enabled": False},
            "model_providers": {"scripted": {**provider, "wire_api": "responses"}},
        }
        return {self.config_path: tomlkit.dumps(config)}

    def trust(self, rig):
        path = rig.home / self.config_path
        config = tomlkit.parse(path.read_text()).unwrap()
        config["projects"] = {str(rig.repo.root): {"trust_level": "trusted"}}
        # Codex lists a project's hooks only once the project is trusted.
        path.write_text(tomlkit.dumps(config))
        hashes = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in self.list_hooks(rig)}
        path.write_text(tomlkit.dumps({**config, "hooks": {"state": hashes}}))

    def list_hooks(self, rig):
        calls = [
            {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "tests", "version": "1"}}},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(rig.repo.root)]}},
        ]
        with rig.start(["codex", "app-server"], stderr=subprocess.DEVNULL) as server:
            print(*map(json.dumps, calls), sep="\n", file=server.stdin, flush=True)
            answer = next(each for each in map(json.loads, server.stdout) if each.get("id") == 2)
        return answer["result"]["data"][0]["hooks"]

    def shell_call(self, command):
        return "exec_command", {"cmd": command}

    def write_call(self, path, text):
        patch = f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
        return "exec", f"text(await tools.apply_patch({json.dumps(patch)}))"

    def read_call(self, path):
        return self.shell_call(shlex.join(["cat", path]))


class Opencode(Agent):
    name = "opencode"
    command = "opencode run --format json --title Test"

    def variables(self, url):
        downloads = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD")
        # With a plugin present it first waits for an npm install, over a minute when offline.
        return {"npm_config_offline": "true", **{f"OPENCODE_DISABLE_{name}": "1" for name in downloads}}

    def home_files(self, url):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{url}/v1", "apiKey": KEY},
            "models": {MODEL: {"cost": {"input": 1, "output": 10, "cache_read": 0.1}}},
        }
        config = {"model": f"scripted/{MODEL}", "provider": {"scripted": provider}}
        return {".config/opencode/opencode.json": json.dumps(config)}

    def shell_call(self, command):
        return "bash", {"command": command}

    def write_call(self, path, text):
        return "write", {"filePath": path, "content": text}

    def read_call(self, path):
        return "read", {"filePath": path}


class Gemini(Agent):
    name = "gemini"
    command = "gemini --output-format stream-json --approval-mode yolo"

    def variables(self, url):
        # Without a model named, it first asks for one to be chosen.
        return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY, "GEMINI_MODEL": "gemini-2.5-pro"}

    def home_files(self, url):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
        return {".gemini/settings.json": json.dumps(settings)}

    def trust(self, rig):
        rig.write_home({".gemini/trustedFolders.json": json.dumps({str(rig.repo.root): "TRUST_FOLDER"})})

    def shell_call(self, command):
        return "run_shell_command", {"command": command}

    def write_call(self, path, text):
        return "write_file", {"file_path": path, "content": text}

    def read_call(self, path):
        return "read_file", {"file_path": path}


class Qwen(Agent):
    name = "qwen"
    command = "qwen --output-format stream-json --approval-mode yolo"

    def variables(self, url):
        return {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": KEY, "OPENAI_MODEL": MODEL}

    def home_files(self, url):
        # Its automatic memory sends a request of its own after each answer.
        memory = dict.fromkeys(("enableManagedAutoMemory", "enableManagedAutoDream", "enableAutoSkill"), False)
        return {".qwen/settings.json": json.dumps({"memory": memory, "privacy": {"usageStatisticsEnabled": False}})}

    def shell_call(self, command):
        return "run_shell_command", {"command": command, "is_background": False}

    def write_call(self, path, text):
        return "write_file", {"file_path": path, "content": text}

    def read_call(self, path):
        return "read_file", {"file_path": path}


class Copilot(Agent):
    name = "copilot"
    command = "copilot --output-format json --allow-all-tools"

    def variables(self, url):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": MODEL,
        }

    def trust(self, rig):
        rig.write_home({".copilot/config.json": json.dumps({"trustedFolders": [str(rig.repo.root)]})})

    def shell_call(self, command):
        return "bash", {"command": command, "description": "Run a command"}

    def write_call(self, path, text):
        return "create", {"path": path, "file_text": text}

    def read_call(self, path):
        return "view", {"path": path}


class Cline(Agent):
    name = "cline"
    # Yolo mode, the default without --act or --plan. Stdin alone is refused as the prompt.
    command = "cline --json 'Your task:'"

    def variables(self, url):
        return {"CLINE_NO_AUTO_UPDATE": "1"}

    def home_files(self, url):
        kind = "openai-compatible"
        settings = {"provider": kind, "baseUrl": f"{url}/v1", "apiKey": KEY, "model": MODEL}
        provider = {"settings": settings, "tokenSource": "manual", "updatedAt": "2026-01-01T00:00:00.000Z"}
        providers = {"version": 1, "lastUsedProvider": kind, "providers": {kind: provider}}
        return {".cline/data/settings/providers.json": json.dumps(providers)}

    def finish(self, text="Done.", **options):
        # In yolo mode only this tool ends a run, and its summary has a least length.
        arguments = {"summary": text.ljust(10, "."), "verified": True}
        submit = Reply(tool="submit_and_exit", arguments=arguments, **options)
        return lambda request: submit if submit.tool in request.tools else Reply(text, **options)

    def shell_call(self, command):
        return "run_commands", {"commands": [command]}

    def write_call(self, path, text):
        return "editor", {"path": path, "new_text": text}

    def read_call(self, path):
        return "read_files", {"files": [{"path": path}]}


AGENTS = {agent.name: agent() for agent in (ClaudeCode, Codex, Opencode, Gemini, Qwen, Copilot, Cline)}
