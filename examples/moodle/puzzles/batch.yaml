groups:
  - {name: small, match: "small/*", points: 6}
  - {name: traps, match: "traps/*", points: 4, all_or_nothing: true, hidden: true}
scale: {"5": 85, "4": 70, "3": 50, "2": 0}
late_penalty: 20
expect: {traps/2.txt: unsolvable}
