name: andon
description: Judges a branch by its base's contract, with the ratchet, the pinned tests and the gates.
inputs:
  base:
    description: The branch, tag or commit on origin whose contract judges.
    default: ${{ github.base_ref || github.event.repository.default_branch }}
  working-directory:
    description: The folder of andon.yaml, or one below it.
    default: .
  approve-harness:
    description: '"true" takes the changed tests and config as approved.'
    default: "false"
  mutate:
    description: '"true" lists the source hunks that no case notices.'
    default: "false"
  upload-sarif:
    description: '"true" uploads the verdict to code scanning, which needs `security-events: write`.'
    default: "false"
outputs:
  status:
    description: green, red or error.
    value: ${{ steps.check.outputs.status }}
  markdown:
    description: The path of the verdict as Markdown. Empty after an error.
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The path of the verdict as SARIF. Empty after an error.
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - id: build
      name: Build andon
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/bundle.mjs"

    - id: fetch
      name: Fetch the base, and the history up to the merge base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
      run: |
        : "${BASE:?This event has no base. Set the input named base.}"
        flags=(--quiet)
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then flags+=(--unshallow); fi
        git fetch "${flags[@]}" origin "+$BASE:refs/remotes/origin/$BASE"

    - id: check
      name: Judge the branch
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        APPROVE_HARNESS: ${{ inputs.approve-harness }}
        MUTATE: ${{ inputs.mutate }}
        UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: |
        for name in APPROVE_HARNESS MUTATE UPLOAD_SARIF; do
          case ${!name} in true | false) ;; *) echo "The input for $name must be true or false." >&2; exit 2 ;; esac
        done
        out=$(mktemp -d "$RUNNER_TEMP/andon.XXXXXX")
        # In full, since a tag named origin/main would outrank the branch.
        flags=(--base "refs/remotes/origin/$BASE" --hide-held-out --markdown "$out/verdict.md" --sarif "$out/verdict.sarif")
        if [ "$APPROVE_HARNESS" = true ]; then flags+=(--approve-harness); fi
        if [ "$MUTATE" = true ]; then flags+=(--mutate); fi

        # Nothing that the branch's code prints is a workflow command.
        token=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$token"
        code=0
        node "$GITHUB_ACTION_PATH/dist/andon.js" check "${flags[@]}" 2>&1 || code=$?
        echo "::$token::"

        if [ "$code" -gt 1 ] || [ ! -s "$out/verdict.md" ]; then
          echo "status=error" >>"$GITHUB_OUTPUT"
          printf '## andon: error\n\nThere is no verdict. The log of this step says why.\n' >>"$GITHUB_STEP_SUMMARY"
          exit 2
        fi
        if [ "$code" = 0 ]; then status=green; else status=red; fi
        printf '%s\n' "status=$status" "markdown=$out/verdict.md" "sarif=$out/verdict.sarif" >>"$GITHUB_OUTPUT"
        cat "$out/verdict.md" >>"$GITHUB_STEP_SUMMARY"
        exit "$code"

    - name: Upload the SARIF
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.check.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: andon
