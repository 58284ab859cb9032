"""docs -> Mentions: what a doc says, where, and in which voice."""
