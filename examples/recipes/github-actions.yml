# Save as .github/workflows/grade.yml. On a runner that cannot isolate programs, the job fails and runs none.
# Set the variables PUZZLE_BATCH_URL (the git URL of your copy of puzzle-batch) and PUZZLES_REPOSITORY (owner/name of a
# private repository of puzzles), and the secret PUZZLES_TOKEN, which may read that repository and nothing else.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.PUZZLES_REPOSITORY }}
          token: ${{ secrets.PUZZLES_TOKEN }}
          path: .puzzles
          persist-credentials: false
      - name: Move the puzzles out of the student's work
        run: mv .puzzles "$RUNNER_TEMP/puzzles"
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "git+$PUZZLE_BATCH_URL"
        env:
          PUZZLE_BATCH_URL: ${{ vars.PUZZLE_BATCH_URL }}
      - name: Grade
        run: >-
          puzzle-batch grade "$RUNNER_TEMP/puzzles" . --single --programs --isolate require
          --report github --out "$RUNNER_TEMP/graded"
      # The rest of the output folder is the teacher's.
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: feedback
          path: ${{ runner.temp }}/graded/feedback
