name: topicvet
description: Check Kafka topic names, and annotate the lines at fault.

inputs:
  paths:
    description: Folders and files to read, one a line.
    default: .
  since:
    description: A Git ref. Report only what is new since the merge base with it. Needs the history.
    default: ""
  fail-on:
    description: "The least severity that fails the step: error, warning or note."
    default: error
  strict:
    description: Whether a value that cannot be checked fails the step, true or false.
    default: "false"
  config:
    description: The config file, if it is not the nearest .topicvet.yaml.
    default: ""
  existing:
    description: A file that lists the topics on the cluster.
    default: ""
  sarif-file:
    description: Where to write a SARIF log as well.
    default: ""
  markdown-file:
    description: Where to write the text of a pull-request comment as well.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build topicvet
      shell: bash
      run: |
        # The job's own Go settings are for its own code.
        unset GOOS GOARCH GOFLAGS
        GOWORK=off CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/topicvet-action/" ./cmd/topicvet

    - name: Check names
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_EXISTING: ${{ inputs.existing }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_MARKDOWN_FILE: ${{ inputs.markdown-file }}
      run: |
        args=("--fail-on=$INPUT_FAIL_ON" "--strict=$INPUT_STRICT")
        if [[ -n $INPUT_SINCE ]]; then args+=("--since=$INPUT_SINCE"); fi
        if [[ -n $INPUT_CONFIG ]]; then args+=("--config=$INPUT_CONFIG"); fi
        if [[ -n $INPUT_EXISTING ]]; then args+=("--existing=$INPUT_EXISTING"); fi
        args+=(--)
        while read -r path; do
          if [[ -n $path ]]; then args+=("$path"); fi
        done <<<"$INPUT_PATHS"

        # Findings must not stop the reports from being written; any other failure does.
        status=0
        check() {
          "$RUNNER_TEMP/topicvet-action/topicvet" check "--format=$1" "${args[@]}" || status=$?
          if ((status > 1)); then exit "$status"; fi
        }
        reports=$(mktemp -d "$RUNNER_TEMP/topicvet.XXXXXX")
        check github
        check markdown >"$reports/markdown"
        cat "$reports/markdown" >>"$GITHUB_STEP_SUMMARY"
        if [[ -n $INPUT_SARIF_FILE ]]; then
          check sarif >"$reports/sarif"
          cp -- "$reports/sarif" "$INPUT_SARIF_FILE"
        fi
        if [[ -n $INPUT_MARKDOWN_FILE ]]; then cp -- "$reports/markdown" "$INPUT_MARKDOWN_FILE"; fi
        exit "$status"
