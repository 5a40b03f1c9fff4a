# For your own private repository, with the assignment in puzzles/ and your model solution in solution/.
# Save as .github/workflows/check.yml. Set the variable PUZZLE_BATCH_URL (the git URL of your copy of puzzle-batch).
# Never let a student's job read this repository, since the solution is in it.
name: Check the assignment
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "git+$PUZZLE_BATCH_URL"
        env:
          PUZZLE_BATCH_URL: ${{ vars.PUZZLE_BATCH_URL }}
      # List a puzzle that is meant to have no solution under `expect` in puzzles/batch.yaml.
      - name: Run the puzzles
        run: puzzle-batch run puzzles --report github --out "$RUNNER_TEMP/solved"
      - name: Grade the model solution
        run: >-
          puzzle-batch grade puzzles solution --single --programs --isolate auto --fail-under 100
          --report github --out "$RUNNER_TEMP/graded"
