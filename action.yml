name: mtprobe
description: Check a project's translations, and mark each new fault on its line.
branding:
  icon: globe
  color: blue

inputs:
  path:
    description: The folder to check.
    default: "."
  since:
    description: Count only what is new against this commit. Default is the pull request's base. Empty checks everything.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: A severity (error, warning) or an impact (breaks, misleads, cosmetic). Default is the project's setting.
    default: ""
  min-coverage:
    description: The share of strings, from 0 to 1, that each language must have translated.
    default: ""
  sarif:
    description: Also write SARIF to this file.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install mtprobe
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/mtprobe"
        scripts=bin; [ "$RUNNER_OS" != Windows ] || scripts=Scripts
        "$RUNNER_TEMP/mtprobe/$scripts/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "MTPROBE_COMMAND=$RUNNER_TEMP/mtprobe/$scripts/mtprobe" >> "$GITHUB_ENV"
    - name: Check the translations
      shell: bash
      # Inputs reach the script as variables, so that none is ever read as code.
      env:
        FOLDER: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        MIN_COVERAGE: ${{ inputs.min-coverage }}
        SARIF: ${{ inputs.sarif }}
      run: |
        # The default checkout holds one commit.
        if [ -n "$SINCE" ] && ! git rev-parse --quiet --verify --end-of-options "$SINCE^{commit}" >/dev/null; then
          git fetch --quiet --depth=1 --end-of-options origin "$SINCE"
          SINCE=FETCH_HEAD
        fi
        "$MTPROBE_COMMAND" check --annotations --path="$FOLDER" ${SINCE:+"--since=$SINCE"} \
          ${FAIL_ON:+"--fail-on=$FAIL_ON"} ${MIN_COVERAGE:+"--min-coverage=$MIN_COVERAGE"} ${SARIF:+"--sarif=$SARIF"}
