"""A doc names something that the change removed or renamed.

Covers functions, classes, methods, fields, constants, parameters, flags, subcommands, environment
variables, config keys, package scripts, Make and just targets, and extras. The code defined the name
before the change and lacks it afterwards. A name that moved or is re-exported is not stale; one that
survives only in a comment, a test or a local variable is. An everyday word counts only where the doc
writes it as code.

To mend it, write the new name, or delete what no longer holds.
"""

from collections.abc import Iterator

from docs_check.findings import Finding
from docs_check.subject import Subject


def check(subject: Subject) -> Iterator[Finding]:
    if subject.lost_names and (holders := subject.docs.holding({lost.name for lost in subject.lost_names})):
        from docs_check.claims.stale import stale_mentions

        yield from stale_mentions(subject, [lost for lost in subject.lost_names if lost.name in holders], holders)
