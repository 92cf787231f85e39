name: hotpath gate
description: Fail a pull request that makes a Go benchmark worse, and show the line. Needs a checkout, and Go 1.26 or later.

inputs:
  packages:
    description: The packages whose benchmarks count, separated by spaces.
    default: ./...
  fail-above:
    description: Limits, separated by spaces, such as "5% allocs/op=0%".
    default: 5%
  strict:
    description: Whether to fail also if a benchmark could not be judged.
    default: "false"
  budget:
    description: The most time to take, such as 5m.
  args:
    description: More arguments for hotpath bench, one on each line.
  base:
    description: The branch, tag or commit whose merge base is the base. The default is what the pull request or the push builds on.
  working-directory:
    description: The folder in which to run.
    default: .
  name:
    description: The name of the artifact. Gates with different names have a comment each.
    default: hotpath
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  token:
    description: The token for that comment.
    default: ${{ github.token }}

outputs:
  decision:
    description: passed, incomplete or failed; empty if there is no run.
    value: ${{ steps.gate.outputs.decision }}
  folder:
    description: The folder that holds results/ and profiles/.
    value: ${{ steps.gate.outputs.folder }}

# Inputs reach the script only as variables, never as part of a command.
runs:
  using: composite
  steps:
    - id: key
      run: '"$GITHUB_ACTION_PATH/gate.sh" key'
      shell: bash
    - uses: actions/cache@v4
      with:
        key: ${{ steps.key.outputs.key }}
        path: ${{ runner.temp }}/hotpath-bin
    - run: '"$GITHUB_ACTION_PATH/gate.sh" install'
      shell: bash
    - id: gate
      run: '"$GITHUB_ACTION_PATH/gate.sh" run'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PACKAGES: ${{ inputs.packages }}
        FAIL_ABOVE: ${{ inputs.fail-above }}
        STRICT: ${{ inputs.strict }}
        BUDGET: ${{ inputs.budget }}
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
    - if: ${{ !cancelled() && steps.gate.outputs.decision != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.gate.outputs.folder }}
        overwrite: true
    # The token is in this step alone, and not in that of the benchmarks.
    - if: ${{ !cancelled() && inputs.comment == 'true' }}
      run: '"$GITHUB_ACTION_PATH/gate.sh" comment'
      shell: bash
      env:
        FOLDER: ${{ steps.gate.outputs.folder }}
        NAME: ${{ inputs.name }}
        TOKEN: ${{ inputs.token }}
