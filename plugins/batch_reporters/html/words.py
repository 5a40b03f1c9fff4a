"""The sentences that the page's script shows. It fills in their braces itself."""

from collections.abc import Mapping

from batch import Message, localise

_CONTROLS = {
    "search": Message("Search"),
    "searchResults": Message("Search by name, message or code"),
    "filters": Message("Filters"),
    "views": Message("Views"),
    "all": Message("All"),
    "failed": Message("Failed"),
    "expectedFailures": Message("Expected failures"),
    "shown": Message("Shown: {shown} of {all}"),
    "nothing": Message("Nothing matches."),
    "details": Message("Details"),
    "close": Message("Close"),
    "toList": Message("Back to the list"),
    "link": Message("Link to this result"),
    "previous": Message("Previous"),
    "next": Message("Next"),
}

_RESULTS = {
    "results": Message("Results"),
    "file": Message("File"),
    "status": Message("Status"),
    "asExpected": Message("as expected"),
    "notAsExpected": Message("{status} was expected"),
    "report": Message("Report"),
    "place": Message("Place"),
    "name": Message("Name"),
}

_PICTURES = {
    "grid": Message("A grid, {rows} by {columns}."),
    "markedTiles": Message("Marked, by row and column: {places}."),
    "play": Message("Play back"),
    "pause": Message("Pause"),
    "toStart": Message("To the start"),
    "toEnd": Message("To the end"),
    "stepBack": Message("A step back"),
    "stepOn": Message("A step forward"),
    "step": Message("Step"),
    "speed": Message("Speed"),
    "seconds": Message("{seconds} s"),
    "markedSteps": Message("Steps to look at"),
}

_GRADES = {
    "students": Message("Students"),
    "student": Message("Student"),
    "id": Message("ID"),
    "studyGroup": Message("Study group"),
    "allGroups": Message("All study groups"),
    "points": Message("Points"),
    "byGroup": Message("Points by group"),
    "mark": Message("Mark"),
    "markIs": Message("Mark {mark}"),
    "outOf": Message("{score} of {most}"),
    "late": Message("late"),
    "lateWork": Message("Late"),
    "withMistakes": Message("Not all correct"),
    "notGraded": Message("Not graded"),
    "passRate": Message("Correct, %"),
    "passed": Message("{puzzle}: {passed} of {all} correct"),
    "notices": Message("Notices for the teacher: {number}"),
    "override": Message("score set by the teacher"),
    "hidden": Message("This puzzle is hidden: only the verdict and the score are shown."),
    "hiddenWhere": Message("The details are in grades.json."),
    "rightInVain": Message("right, but with no points"),
    "program": Message("Program"),
    "cpuTime": Message("CPU time"),
    "verdict": Message("Verdict"),
    "puzzle": Message("Puzzle"),
    "answer": Message("The student's answer"),
    "written": Message("As it was written"),
    "feedback": Message("Feedback"),
    "example": Message("A small puzzle that the program fails"),
    "given": Message("Its input"),
    "printed": Message("Its output"),
    "solution": Message("A right answer"),
}

# Statuses and verdicts are the same in every language, so each has a few words beside it.
_MEANINGS = {
    "solved": Message("a solution was found and checked"),
    "verified": Message("all that it claims is true"),
    "skipped": Message("not a puzzle"),
    "unsolvable": Message("proved to have no solution"),
    "rejected": Message("it breaks a rule or claims something false"),
    "malformed": Message("the file cannot be read as a puzzle"),
    "timeout": Message("not decided in the time allowed"),
    "error": Message("a fault of the product or of a plugin"),
    "correct": Message("the answer is right"),
    "wrong": Message("the answer is not right"),
    "unreadable": Message("the answer could not be read"),
    "missing": Message("no answer was found"),
    "fault": Message("not graded, through no fault of the student"),
}


def words() -> Mapping[str, object]:
    return {**_localised(_CONTROLS | _RESULTS | _PICTURES | _GRADES), "meanings": _localised(_MEANINGS)}


def _localised(messages: Mapping[str, Message]) -> dict[str, str]:
    return {key: localise(message) for key, message in messages.items()}
