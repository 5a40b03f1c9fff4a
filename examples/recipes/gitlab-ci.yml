# Save as .gitlab-ci.yml. Set the variable PUZZLE_BATCH_URL to your copy of puzzle-batch.
grade:
  image: python:3.12
  script:
    - pip install "git+$PUZZLE_BATCH_URL"
    - puzzle-batch grade puzzles answers --single --report junit
  artifacts:
    when: always
    paths: [batch-out]
    reports:
      junit: batch-out/junit.xml
