title: The mean
statement: |
  The first line has a number *n*, from 1 to 100. The second has *n* whole numbers. Print their mean.
plain_tests: true
compare: words
tolerance: 1e-6
timeout: 2
groups:
  - {name: sample, match: "sample/*", points: 2}
  - {name: secret, match: "secret/*", points: 8, hidden: true}
