"""Carries a quetzal.toml over. Its keys have the same names here; quetzal's own files are only read."""

import os
import tempfile
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from docs_check.config import CONFIG_FILE, KEYS, Config, load_config
from docs_check.errors import DocsCheckError
from docs_check.install.plan import Note, Step, read_file
from docs_check.install.project import Project
from docs_check.install.text import edit_text

QUETZAL_FILE = "quetzal.toml"

_PATH_KEYS = {key.name: key.default for key in KEYS if not key.section}
_CHECK_KEYS = {key.name for key in KEYS if key.section == "docs_check"}
_HOOK_FILES = (
    ".claude/settings.json",
    ".codex/hooks.json",
    ".cursor/hooks.json",
    ".opencode/plugin/quetzal-docs-reminder.js",
)


def carry_over(project: Project, content: bytes) -> tuple[bytes, Config, list[Step]]:
    """The content of docs-check.toml, its settings, and a note on each difference."""
    notes: list[str] = []

    def convert(text: str) -> str:
        document = tomlkit.parse(text)
        notes.extend(_drop_unused_keys(document))
        document.setdefault("suites_dir", "suites")  # quetzal's default is not ours
        notes.extend(_make_paths_relative(document, project.root))
        return tomlkit.dumps(document)

    try:
        converted = edit_text(content, convert)
    except UnicodeDecodeError:
        raise DocsCheckError(f"{QUETZAL_FILE}: not UTF-8 text; save it as UTF-8") from None
    except TOMLKitError as error:
        raise DocsCheckError(f"{QUETZAL_FILE}: not valid TOML: {error}") from None
    config = _settings(converted, project.root)
    notes.insert(0, f"Carried {QUETZAL_FILE} over. Its suites stay in {project.show(Path(config.suites_dir))}/.")
    return converted, config, [Note(text) for text in notes]


def note_quetzal_hooks(project: Project) -> list[Step]:
    paths = [*(project.root / name for name in _HOOK_FILES), project.hooks_dir / "pre-commit"]
    hooked = [project.show(path) for path in paths if path.is_file() and _calls_quetzal(path)]
    if not hooked:
        return []
    return [Note(f"quetzal's hooks are still installed. To be told only once, take them out of: {', '.join(hooked)}")]


def _calls_quetzal(path: Path) -> bool:
    content = read_file(path) or b""
    return "quetzal" in path.name or any(sign in content for sign in (b"quetzal-docs-reminder", b"quetzal docs-check"))


def _drop_unused_keys(document: tomlkit.TOMLDocument) -> list[str]:
    """quetzal passes over keys that it does not know, where we would stop."""
    unknown = [name for name in document if name not in (*_PATH_KEYS, "suites", "docs_check")]
    for name in unknown:
        del document[name]
    table = document.get("docs_check")
    if isinstance(table, dict):
        if table.get("manifests") == []:  # to quetzal, that means the default list
            del table["manifests"]
        for name in [name for name in table if name not in _CHECK_KEYS]:
            del table[name]
            unknown.append(f"docs_check.{name}")
    return [f"Left out {name!r}, which is no setting of either tool." for name in unknown]


def _make_paths_relative(document: tomlkit.TOMLDocument, root: Path) -> list[str]:
    """An absolute path holds on one machine only, and the new file is committed."""
    paths = {name: Path(value) for name in _PATH_KEYS if isinstance(value := document.get(name), str)}
    target = paths.get("target_repo", root)
    # A repository that is not there was this one, on the machine where the file was written.
    old_root = target if target.is_absolute() and not target.is_dir() else root
    notes = []
    for name, path in paths.items():
        if path.is_absolute():
            document[name] = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(old_root))).as_posix()
            notes.append(f"Made {name} relative: {path} is now {document[name]}")
    return notes


def _settings(content: bytes, root: Path) -> Config:
    """Load a file that is not written yet, from a copy whose paths lead back to `root`."""
    document = tomlkit.parse(content.decode("utf-8-sig")).unwrap()
    for name, default in _PATH_KEYS.items():
        if isinstance(value := document.get(name, default), str) and value:
            document[name] = str(root / os.path.expanduser(value))
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, CONFIG_FILE)
        copy.write_text(tomlkit.dumps(document), encoding="utf-8")
        try:
            return load_config(folder)
        except DocsCheckError as error:
            raise DocsCheckError(str(error).replace(str(copy), QUETZAL_FILE)) from None
