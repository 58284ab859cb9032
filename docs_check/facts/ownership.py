"""Names and files that belong to tools outside the repository, so that losing them here proves nothing."""

import re
from functools import lru_cache

from docs_check.paths import name_of

_OUTSIDE_PREFIXES = tuple(
    f"{prefix}_"
    for prefix in (
        "GIT GITHUB GH GITLAB CI RUNNER XDG LC LD DYLD SSL SSH NODE NPM YARN PNPM PYTHON PIP UV CONDA CARGO RUST"
        " RUSTUP CGO JAVA BUNDLE GEM DOTNET DOCKER KUBERNETES AWS AZURE OTEL TERM BASH COMP CMAKE"
    ).split()
)
_OUTSIDE_VARIABLES = frozenset(
    "HOME PATH USER SHELL TERM LANG EDITOR VISUAL PAGER TMPDIR TEMP COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR"
    " HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY VIRTUAL_ENV PYTHONPATH GOPATH GOROOT GOOS GOARCH APPDATA"
    " LOCALAPPDATA USERPROFILE CFLAGS LDFLAGS RUSTFLAGS SOURCE_DATE_EPOCH GOOGLE_APPLICATION_CREDENTIALS".split()
)
_TOOL_CONFIG = re.compile(
    r"(package|composer|deno|jsr|biome|turbo|renovate|vercel|[tj]sconfig.*)\.jsonc?|(pyproject|cargo|uv|ruff|book"
    r"|netlify|deny|rustfmt|clippy|typos|mise|rust-toolchain)\.toml|(mkdocs|codecov|pnpm-workspace|lefthook|appveyor"
    r"|(docker-)?compose.*)\.ya?ml|setup\.(py|cfg)|(tox|pytest|mypy)\.ini|conf\.py|noxfile\.py|go\.mod|pom\.xml"
    r"|gemfile|.*\.(gemspec|gradle|kts|nix|css|scss|html)|.+\.config\.[cm]?[jt]s|sidebars\.\w+|.*\.txt"
)
_FLAG_LIBRARIES = (
    "clap structopt StructOpt argh typer cyclopts absl pflag cobra kingpin kong urfave yargs meow minimist gunshi citty"
    " oclif parseArgs picocli clikt ArgumentParser Thor FlagSet flagSet"
).split()
_FLAG_SYNTAX = (r'flag(\.[A-Z]|:")', r"Flags\(\)", r"#\[(arg|command)\(", r"""short: ['"]\w['"]""")
OUTSIDE_PROGRAMS = frozenset(
    "git gh docker podman kubectl helm curl wget npm npx pnpm yarn bun bunx deno node pip pip3 pipx uv uvx poetry"
    " conda cargo rustup go gem bundle brew apt apt-get dnf yum apk pacman nix make cmake mvn gradle dotnet composer"
    " pytest tox ruff mypy eslint tsc vitest jest ls grep sed tar ssh openssl systemctl aws gcloud az jq".split()
)
# These run the program that is named after them.
LAUNCHERS = frozenset(
    "git docker podman npm npx pnpm yarn bun bunx deno node pipx uv uvx poetry cargo go bundle nix".split()
)


def is_outside_variable(name: str) -> bool:
    return name in _OUTSIDE_VARIABLES or name.startswith(_OUTSIDE_PREFIXES)


def is_tool_config(path: str) -> bool:
    """Its keys, flags and variables are those of a build tool, a linter or a CI service."""
    lower = path.lower()
    is_hidden = (lower.startswith(".") or "/." in lower) and not name_of(lower).startswith(".env")
    return is_hidden or "completions/" in lower or _TOOL_CONFIG.fullmatch(name_of(lower)) is not None


@lru_cache(maxsize=256)
def makes_flags(text: str) -> bool:
    """The file uses a library that turns fields, parameters or keys into command-line flags."""
    # Each sign starts with fixed text, which is quick to look for.
    signs = [rf"{library}\b(?<!\w{library})" for library in _FLAG_LIBRARIES if library in text]
    return any(re.search(sign, text) for sign in (*signs, *_FLAG_SYNTAX))
