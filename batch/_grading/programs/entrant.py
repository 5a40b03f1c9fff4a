"""One student's program on its way to the marks, and what `--resume` keeps of it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from batch._api.results import Example
from batch._grading.grader import Grader
from batch._grading.programs.steps import Contestant
from batch._grading.sources import digest
from batch._programs.ways import INPUT_FILE


@dataclass
class Entrant:
    """`found`, `fingerprint` and `example` are for the gradebook. `samples` are the puzzles for its trials."""

    number: int
    paths: list[str]
    samples: list[str] = field(default_factory=list)
    key: str = ""  # stands for the student's files and the rules, in the memory
    found: Mapping[str, str] | None = None
    fingerprint: str | None = None
    example: Example | None = None
    is_recalled: bool = False
    contestant: Contestant | None = None

    def answer_key(self, contestant: Contestant | None) -> str:
        return digest(b"", (self.key, contestant.way, contestant.is_plain)) if contestant else self.key

    def choose(self, contestant: Contestant) -> None:
        """Settle on a build and a way of reading."""
        way, program = contestant.way, contestant.program
        found = {"language": program.language, "entry": program.entry, "io": way.io, "encoding": way.encoding}
        rare = {
            "typed": way.typed,
            "file": way.file if way.file != INPUT_FILE else None,
            "second_file": way.second_file,
            "build": "plain" if contestant.is_plain else None,
        }
        self.contestant = contestant
        self.found = found | {name: value for name, value in rare.items() if value is not None}

    def recall(self, grader: Grader, key: str) -> bool:
        """Take over all that was found of the program, unless any of its work is to be done again."""
        kept = grader.memory.get(key)
        if kept and all(grader.recall(self.number, path, kept["answers"]) for path in self.paths):
            self.found, self.fingerprint, self.is_recalled = kept["found"], kept["fingerprint"], True
            self.example = kept["example"] and Example(**kept["example"])
        return self.is_recalled

    def remember(self, grader: Grader, key: str) -> None:
        if self.key and not self.is_recalled:
            kept = {
                "answers": self.answer_key(self.contestant),
                "found": self.found,
                "fingerprint": self.fingerprint,
                "example": self.example and asdict(self.example),
            }
            grader.memory.put(key, kept)
