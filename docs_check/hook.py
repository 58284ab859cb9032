"""`docs-check hook HARNESS [EVENT]`. Whatever goes wrong here, it must not hold up an agent or a commit."""

import gc
import json
import os
import sys
import threading
from contextlib import suppress

from docs_check.change.git import Git
from docs_check.errors import DocsCheckError

PROBE_REPLY = "docs-check: live"  # how `doctor` knows that an installed command reached us
_PAYLOAD_SECONDS = 5
_USAGE = "usage: docs-check hook HARNESS [EVENT]. Installed hooks call this; `docs-check init` installs them."


def run(args: list[str]) -> int:
    switch = os.environ.get("DOCS_CHECK_HOOKS", "").lower()
    if switch == "probe":
        print(PROBE_REPLY, file=sys.stderr)
    if switch in ("off", "probe"):
        return 0
    gc.disable()  # the process is short, and collecting would be a tenth of it
    try:
        if not args or args[0].startswith("-"):
            raise DocsCheckError(_USAGE)
        if args[0] == "git":
            return _check_commit()
        _answer_agent(args[0], args[1] if args[1:] else None)
    except (KeyboardInterrupt, SystemExit):
        pass
    except BaseException as error:  # a panic in a parser is no `Exception`
        from docs_check.output.text import inert

        cause = str(error) if isinstance(error, DocsCheckError | OSError) else f"internal error: {error!r}"
        print(f"docs-check: {inert(' '.join(cause.split()))}", file=sys.stderr)
    return 0


def _answer_agent(name: str, event_name: str | None) -> None:
    from docs_check.harnesses import load_harness
    from docs_check.turn.events import handle

    event = load_harness(name).read_event(event_name, _read_payload())

    def send(nudge: str) -> None:
        print(json.dumps(load_harness(event.guest or name).reply(nudge)), flush=True)

    if event.kind != "other":
        handle(Git(event.cwd or "."), event, send)


def _read_payload() -> dict[str, object]:
    """Stop at the end of the JSON, since a harness may keep the pipe open, and never wait for long."""
    payloads: list[object] = []

    def read() -> None:
        data = b""
        with suppress(OSError):
            while not payloads and (chunk := os.read(0, 1 << 20)):
                data += chunk
                with suppress(ValueError, RecursionError):
                    payloads.append(json.loads(data.decode("utf-8-sig", "replace")))

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(_PAYLOAD_SECONDS)
    if not payloads or not isinstance(payloads[0], dict):
        raise DocsCheckError("the hook got no JSON object on standard input, so it checked nothing")
    return payloads[0]


def _check_commit() -> int:
    from docs_check.config import load_config
    from docs_check.engine import check_uncommitted
    from docs_check.output.text import as_text, as_warnings

    git = Git()
    config = load_config(git.root)
    report = check_uncommitted(git, git.status(untracked=False), config, staged=True)
    if not report.findings:
        if report.skipped:
            print(as_warnings(report), file=sys.stderr)
        return 0
    blocks = config.git_hook == "block"
    outcome = (
        "commit stopped. Mend and stage the docs, or use `git commit --no-verify`." if blocks else "a warning only."
    )
    print(f"{as_text(report)}\ndocs-check: {outcome}", file=sys.stderr)
    return int(blocks)
