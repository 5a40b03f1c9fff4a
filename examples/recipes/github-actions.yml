# Save as .github/workflows/grade.yml. Set the variable PUZZLE_BATCH_URL to your copy of puzzle-batch.
name: Grade
on: [push]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "git+$PUZZLE_BATCH_URL"
        env:
          PUZZLE_BATCH_URL: ${{ vars.PUZZLE_BATCH_URL }}
      - run: puzzle-batch grade puzzles answers --single --report github --report html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: grades
          path: batch-out
