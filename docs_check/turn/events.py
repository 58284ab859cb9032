"""What to do when a conversation starts, the user prompts, or the agent stops."""

import sys
from collections.abc import Callable

from docs_check.change.git import Git
from docs_check.harnesses import Event
from docs_check.turn.conversation import Conversation
from docs_check.turn.start import Start, note_start, noted_start, stamps

# In a large repository `git status` takes long enough to import these for free.
_NEEDED_AFTER_A_CHANGE = (
    *("docs_check.config", "tomllib", "docs_check.paths", "docs_check.turn.work", "docs_check.engine"),
    *("docs_check.facts.lost", "docs_check.facts.syntax.code", "docs_check.facts.syntax.languages", "ast_grep_py"),
    *("docs_check.facts.values", "docs_check.rules.stale_call", "docs_check.rules.stale_phrase"),
    *("docs_check.rules.broken_link", "docs_check.claims.stale", "docs_check.mentions.markdown"),
    *("docs_check.turn.offer", "docs_check.output.fixable", "docs_check.review.ranking"),
)


def handle(git: Git, event: Event, send: Callable[[str], None]) -> None:
    """Send the nudge, if one is due."""
    conversation = Conversation(git.common_dir, event.conversation)
    if event.kind == "stop":
        _end_turn(git, conversation, event.is_continuation, send)
    elif event.kind == "prompt":
        _begin_turn(git, conversation)
    elif noted_start(conversation) is None:
        note_start(git, git.status(untracked=True), conversation)


def _begin_turn(git: Git, conversation: Conversation) -> None:
    conversation.set("prompted")
    conversation.clear("continued")
    if not conversation.was_interrupted():
        note_start(git, git.status(untracked=True), conversation)
        conversation.clear("open")
        conversation.set("open")


def _end_turn(git: Git, conversation: Conversation, is_continuation: bool, send: Callable[[str], None]) -> None:
    if is_continuation or conversation.has("continued"):
        conversation.clear("open")
        if not conversation.has("prompted"):  # nothing else will tell us that the turn is over
            conversation.clear("continued")
        return
    _nudge(git, conversation, send)
    conversation.clear("open")


def _nudge(git: Git, conversation: Conversation, send: Callable[[str], None]) -> None:
    status = git.status(untracked=True, meanwhile=map(__import__, _NEEDED_AFTER_A_CHANGE))
    start = noted_start(conversation) or Start(git.root, 0, status.head, {})
    is_quiet = (start.root, start.head, start.dirty) == (git.root, status.head, stamps(git, status))
    if is_quiet or status.has_conflicts or git.is_integrating():
        return
    git.warm_up()  # those that go unused end with this process

    from docs_check.config import load_config
    from docs_check.engine import check
    from docs_check.turn.work import start_elsewhere, work_since

    if start.root != git.root:
        start = start_elsewhere(git, status, start)
    config = load_config(git.root)
    report = conversation.untold(check(work_since(git, status, start, conversation), config, translations=False))
    if report.skipped:
        from docs_check.output.text import as_warnings

        print(as_warnings(report), file=sys.stderr)
    if not report.findings and not (report.review and config.review == "always"):
        return

    from docs_check.turn.offer import nudge_with_command

    nudge = nudge_with_command(git, status, start, config, report)
    if conversation.set("continued"):
        send(nudge)
        conversation.tell(report)  # last, so that a hook that dies on the way loses no finding
