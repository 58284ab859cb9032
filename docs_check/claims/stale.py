"""Find the mentions of lost names that are false today."""

from collections.abc import Iterator, Mapping

from docs_check.claims.reading import Claim, claims_in
from docs_check.claims.truth import is_true, words_to_find
from docs_check.facts.lost import LostName
from docs_check.facts.renames import Definition, successor
from docs_check.facts.sightings import Sightings
from docs_check.findings import Cause, Finding
from docs_check.mentions import usage
from docs_check.mentions.voice import asserts
from docs_check.subject import Subject
from docs_check.words import respell


def stale_mentions(subject: Subject, names: list[LostName], holders: Mapping[str, list[str]]) -> Iterator[Finding]:
    claims = [
        claim
        for lost in names
        for path in holders[lost.name]
        if (doc := subject.docs.get(path))
        for claim in claims_in(doc, lost, subject.project)
    ]
    words = {word for claim in claims for word in words_to_find(claim)}
    changed = dict.fromkeys(filter(subject.code.has, [*subject.change.modified, *subject.change.added]))
    sightings = Sightings(subject.code, words, changed, subject.docs.paths)
    verdicts: dict[object, bool] = {}
    for claim in claims:
        mention, scope = claim.mention, _scope(subject, claim)
        question = (claim.lost, claim.form, mention.text, scope)
        if question not in verdicts:
            verdicts[question] = is_true(claim, sightings, subject.code, scope)
        if not verdicts[question] and asserts(mention, subject.doc_before(mention.doc)):
            yield _finding(claim, successor(claim.lost, map(subject.edit_of, changed)))


def _scope(subject: Subject, claim: Claim) -> str:
    """In a monorepo, a package's docs speak of that package."""
    package = subject.project.package_of(claim.mention.doc.path)
    return package if package == subject.project.package_of(claim.lost.edit.path) else ""


def _finding(claim: Claim, new: Definition | None) -> Finding:
    lost, mention = claim.lost, claim.mention
    dashes = usage.dashes(mention) if claim.form == "flag" else ""
    replacement = dashes + respell(new.word, lost.name, mention.text) if new else None
    mention = mention._replace(start=mention.start - len(dashes))
    if new:
        message = f"`{mention.text}` was renamed to `{replacement}`"
        return mention.finding("stale-name", replacement, message, Cause(new.path, new.occurrence.line))
    source = f" from `{lost.owner}`" if claim.form in ("member", "keyword") else ""
    cause = Cause(lost.edit.path, lost.occurrence.line)
    return mention.finding("stale-name", None, f"`{mention.text}` was removed{source}", cause)
