"""The places that can run docs-check before a commit: a hook script, or a hook manager's config."""

PURPOSE = "git hook"
