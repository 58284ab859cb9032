name: docs-check
description: Names the doc lines that a pull request made false.
branding:
  icon: book-open
  color: blue

inputs:
  base:
    description: A branch, tag or full commit id on origin to check against. By default, the pull request's base.
    default: ""
  fail-on-findings:
    description: Whether a finding fails the step. A check that could not run always does.
    default: "true"
  sarif-file:
    description: Also write the findings as SARIF to this path.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install docs-check
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$GITHUB_ACTION_PATH/action/install"
    - name: Check the docs
      shell: bash
      env:
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        PATH="$RUNNER_TEMP/docs-check/bin:$PATH" "$GITHUB_ACTION_PATH/action/check"
