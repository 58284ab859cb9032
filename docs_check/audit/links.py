"""The links that lead nowhere today, and the commits that broke them."""

from collections.abc import Iterator

from docs_check.audit.history import History, Step
from docs_check.audit.replay import Replay, Today
from docs_check.change.change import Change
from docs_check.claims.leads import follow, links_of
from docs_check.claims.links import broken_links
from docs_check.findings import Finding
from docs_check.mentions.doc import Doc
from docs_check.mentions.markup import Link
from docs_check.paths import is_under
from docs_check.subject import Subject

_VERSIONS = 300  # of a page, searched for a lost anchor


def stale_links(today: Today) -> Iterator[Finding]:
    """Those with a commit come first. To `today`, every doc is new, so it reports what is surely broken."""
    history = today.history
    restored = Change(history.today, {path: step.old for path, step in history.removals.items()})
    everything = Subject(restored, today.config)
    asked: dict[Step, dict[Doc, list[Link]]] = {}
    broken = {}
    for doc in today.current_docs:
        for link in links_of(doc):
            if (lead := follow(today.targets, doc, link)) is None or not lead.is_broken:
                continue
            broken[doc] = True
            if lead.page and lead.address:
                step = _took_anchor(history, lead.page, lead.address.fragment or "")
            else:
                step = _took_file(history, everything, doc, link)
            if step:
                asked.setdefault(step, {}).setdefault(doc, []).append(link)
    for step, links in asked.items():
        replay = Replay(today, [step])
        yield from replay.proven(each for doc in links for each in _broken_by(replay, doc, links[doc]))
    yield from broken_links(today, broken)


def _broken_by(replay: Replay, doc: Doc, links: list[Link]) -> Iterator[Finding]:
    source = Doc(replay.change.path_before(doc.path) or doc.path, doc.text)
    worked = {
        link.target for link in links if (then := follow(replay.targets_before, source, link)) and not then.is_broken
    }
    return (finding for finding in broken_links(replay, [doc] if worked else []) if finding.reference in worked)


def _took_file(history: History, everything: Subject, doc: Doc, link: Link) -> Step | None:
    """The step that removed the target, or else the one that moved the doc away from it."""
    if (lead := follow(everything.targets_before, doc, link)) and (file := lead.file):
        return next((step for path, step in history.removals.items() if is_under(path, file)), None)
    arrival = next((step for step in history.steps[doc.path] if step.old is None), None)
    origins = [old for old, new in history.moves(arrival.commit).items() if new == doc.path] if arrival else []
    return history.removals.get(origins[0]) if origins else None


def _took_anchor(history: History, page: Doc, fragment: str) -> Step | None:
    """The newest step before which the page had the anchor."""
    seen = {_anchor_lines(page.text)}
    for step in history.steps[page.path][:_VERSIONS]:
        text = history.text_before(step)
        if (lines := _anchor_lines(text)) not in seen:
            seen.add(lines)
            if Doc(page.path, text if page.is_rst else lines).anchors.has(fragment, site=True):
                return step
    return None


def _anchor_lines(text: str) -> str:
    """Far quicker to parse than the whole page."""
    lines = text.split("\n")
    return "\n\n".join(
        f"{above}\n{line}" if line.startswith(("===", "---", "~~~", "^^^")) else line
        for above, line in zip(["", *lines], lines, strict=False)
        if line.startswith(("#", "<", "===", "---", "~~~", "^^^", ".. _", "("))
    )
