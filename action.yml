name: godeps
description: Fail a change that adds a cycle to a Go repository, or breaks one of its rules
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
  diff:
    description: If true, and `against` is set, add `godeps diff` to the step summary.
    default: "false"
  fail-on:
    description: >-
      With `against`, add the diff and fail on these kinds of change: breaking, tags, lost, upward.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.13"
        # The job's later steps keep their own Python. This also leaves out the path to libpython,
        # which containers and self-hosted runners need, so each step below sets that for itself.
        update-environment: false
    - name: Install godeps
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -P -m pip install --quiet --target "$RUNNER_TEMP/godeps" "$GITHUB_ACTION_PATH"
    - name: Check for new cycles
      shell: bash
      # Inputs travel in variables, so that a branch name is never read as shell code.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        GODEPS_PATH: ${{ inputs.path }}
        GODEPS_AGAINST: ${{ inputs.against }}
        GODEPS_ARGS: ${{ inputs.args }}
        GODEPS_DIFF: ${{ inputs.diff }}
        GODEPS_FAIL_ON: ${{ inputs.fail-on }}
      run: |
        set -f
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export PYTHONPATH="$RUNNER_TEMP/godeps"
        # In a container another user owns the checkout, and git would refuse to read it.
        n=${GIT_CONFIG_COUNT:-0}
        export GIT_CONFIG_COUNT=$((n + 1))
        export "GIT_CONFIG_KEY_$n=safe.directory" "GIT_CONFIG_VALUE_$n=$GITHUB_WORKSPACE"
        # shellcheck disable=SC2206
        check=("$PYTHON" -P -m godeps check $GODEPS_ARGS ${GODEPS_AGAINST:+"--against=$GODEPS_AGAINST"})
        status=0
        "${check[@]}" --format github -- "$GODEPS_PATH" || status=$?
        if [ "$status" -le 1 ]; then
          "${check[@]}" --format markdown -- "$GODEPS_PATH" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        fi
        if [[ -n "$GODEPS_AGAINST" && ("$GODEPS_DIFF" = true || -n "$GODEPS_FAIL_ON") ]]; then
          echo >>"$GITHUB_STEP_SUMMARY"
          diff=("$PYTHON" -P -m godeps diff ${GODEPS_FAIL_ON:+"--fail-on=$GODEPS_FAIL_ON"})
          (cd -- "${GODEPS_PATH%/...}" && "${diff[@]}" --format markdown -o - -- "$GODEPS_AGAINST") \
            >>"$GITHUB_STEP_SUMMARY" || case "$?:$GODEPS_FAIL_ON" in
            2:) echo "::warning::godeps diff failed; the log says why" ;;
            *) status=$((status > 1 ? status : 1)) ;;
          esac
        fi
        exit "$status"
