"""What our own plugins send and expect. hooks/relay.js.jinja is the other end."""

from docs_check.harnesses import NUDGE_MARK, Event, EventKind, text_field


def read_event(event: str | None, payload: dict[str, object]) -> Event:
    kind: EventKind = "other"
    if event in (None, "stop"):
        kind = "stop"
    elif event == "prompt" and NUDGE_MARK not in text_field(payload, "prompt"):
        kind = "prompt"
    return Event(
        kind=kind,
        conversation=text_field(payload, "conversation"),
        cwd=text_field(payload, "cwd") or None,
        is_continuation=False,
    )


def reply(nudge: str) -> dict[str, object]:
    return {"nudge": nudge}
