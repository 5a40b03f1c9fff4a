"""The commands whose output was kept from release 0.1.0, by the name of the output folder."""

ASSIGNMENT = ["assignment/puzzles", "assignment/submissions"]
FOR_CI = ["--report", "junit", "--report", "github"]

COMMANDS = {
    "run": ["run", "samples", "--report", "csv", *FOR_CI],
    "class": ["grade", *ASSIGNMENT, "--roster", "assignment/roster.csv", *FOR_CI],
    "single": ["grade", ASSIGNMENT[0], f"{ASSIGNMENT[1]}/student-b", "--single", "--report", "gradescope"],
}
