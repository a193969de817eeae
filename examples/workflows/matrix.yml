# Benchmarks each model on its own runner, and compares them all in one comment.
# Make "SecLens gate" the required check.
name: Model matrix

# No `paths` filter: a required check that never starts stays pending for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches: [main]
  schedule:
    - cron: '17 4 1 * *' # renews the baseline before its artifact expires

permissions:
  contents: read

# A run for a label waits for the benchmark in progress, and then reuses its results.
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}

jobs:
  benchmark:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include: # an artifact's name cannot hold a slash, so each model has an id
          - { id: small, model: vendor/small }
          - { id: medium, model: vendor/medium }
          - { id: large, model: vendor/large }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Reuse this commit's results when only a label changed
        id: earlier
        if: endsWith(github.event.action, 'labeled')
        uses: actions/cache/restore@v5
        with:
          path: out
          key: seclens-model-${{ matrix.id }}-${{ github.sha }}-${{ github.run_id }}
          restore-keys: seclens-model-${{ matrix.id }}-${{ github.sha }}-

      - name: Run the benchmark
        if: ${{ !steps.earlier.outputs.cache-matched-key }}
        run: ./benchmark.sh --model "$MODEL" # writes out/results_*.jsonl
        env:
          MODEL: ${{ matrix.model }}

      - name: Keep the results for a label
        if: github.event_name == 'pull_request' && !steps.earlier.outputs.cache-matched-key
        uses: actions/cache/save@v5
        with:
          path: out
          key: seclens-model-${{ matrix.id }}-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}

      # These files hold the model's answers, and anyone who can read the repository can download them.
      - uses: actions/upload-artifact@v7
        with:
          name: results-${{ matrix.id }}
          path: out/results_*.jsonl
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  gate:
    name: SecLens gate
    needs: benchmark
    # Without this, a failed benchmark skips the job, and a skipped required check counts as a pass.
    if: always()
    runs-on: ubuntu-latest
    permissions:
      contents: read # the base commit
      actions: read # the base commit's scorecard
      pull-requests: write # the comment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Require every model
        if: needs.benchmark.result != 'success'
        run: |
          echo "::error::A benchmark job did not succeed."
          exit 1

      - uses: actions/download-artifact@v8
        with:
          pattern: results-*
          path: out

      # After a failure it finds no results, so it replaces an earlier comment and publishes no baseline.
      - name: Gate
        if: ${{ !cancelled() }}
        uses: OWNER/seclens-gate@v1
        with:
          results: out/**/results_*.jsonl
          role: ciso
          min-grade: B
          baseline: auto
