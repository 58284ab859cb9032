- id: docs-check
  name: docs-check
  description: Names the doc lines that the staged change made false.
  language: python
  entry: docs-check hook git
  stages: [pre-commit]
  pass_filenames: false
  always_run: true # a commit that only deletes has no files
  verbose: true # else the warning of a hook that passes is hidden
  minimum_pre_commit_version: 3.2.0
