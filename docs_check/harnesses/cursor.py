"""Cursor, after its documentation."""

import os

from docs_check.harnesses import Event, Settings, Traits, common_event, text_field

TRAITS = Traits(
    programs=("cursor-agent", "cursor"),
    markers=(".cursor", ".cursorrules"),
    skills_folder=".agents/skills",
    trust_step="open this folder in Cursor as a trusted workspace",
    is_plugin=False,
)
SETTINGS = Settings(
    path=".cursor/hooks.json",
    events={"beforeSubmitPrompt": "prompt", "stop": "stop"},
    # Its limit counts the follow-ups of a whole conversation, so it would silence later turns.
    options={"timeout": 30, "loop_limit": None},
    is_grouped=False,
    version=("version", 1),
    allows_comments=True,
    notice_key=None,
    uses_own_shell=True,
)


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    found = common_event(SETTINGS, event, payload)
    return Event(
        kind="other" if payload.get("status") in ("aborted", "error") else found.kind,
        conversation=text_field(payload, "conversation_id") or found.conversation,
        cwd=found.cwd or _workspace(payload),
        is_continuation=False,  # `loop_count` does not say whether this turn was continued
    )


def _workspace(payload: dict[str, object]) -> str | None:
    """Of several roots, the one whose hook this is: a project's hooks run in its root."""
    listed = payload.get("workspace_roots")
    roots = [root for root in listed if isinstance(root, str)] if isinstance(listed, list) else []
    here = os.getcwd()
    return min(roots, key=lambda root: os.path.realpath(root) != here, default=None)


def reply(nudge: str) -> dict[str, object]:
    return {"followup_message": nudge}
