name: godeps
description: Fail a change that adds a cyclic dependency to a Go repository
branding:
  icon: git-merge
  color: blue

inputs:
  path:
    description: The folder to check.
    default: .
  against:
    description: >-
      Accept the cycles at the merge base with this ref, which needs `fetch-depth: 0` on the
      checkout. Leave it empty to go by godeps.baseline alone.
    default: ""
  args:
    description: More flags for `godeps check`, split at white space.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install godeps
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m pip install --quiet --target "$RUNNER_TEMP/godeps" "$GITHUB_ACTION_PATH"
    - name: Check for new cycles
      shell: bash
      # Inputs travel in variables, so that a branch name is never read as shell code.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        GODEPS_PATH: ${{ inputs.path }}
        GODEPS_AGAINST: ${{ inputs.against }}
        GODEPS_ARGS: ${{ inputs.args }}
      run: |
        set -f
        export PYTHONPATH="$RUNNER_TEMP/godeps"
        # shellcheck disable=SC2206
        check=("$PYTHON" -P -m godeps check $GODEPS_ARGS ${GODEPS_AGAINST:+"--against=$GODEPS_AGAINST"})
        status=0
        "${check[@]}" --format github -- "$GODEPS_PATH" || status=$?
        if [ "$status" -le 1 ]; then
          "${check[@]}" --format markdown -- "$GODEPS_PATH" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        fi
        exit "$status"
