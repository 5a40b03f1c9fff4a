"""Writes the handout: `statement.html`, `files/`, `tests/` and `examples/`."""

import os
import posixpath
import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from glob import escape
from pathlib import Path, PurePosixPath

from batch import Message, Option, UsageError
from batch.engine import CONFIG_NAME, Session, Writer, encode, portable
from batch_grader.answers.submitted import digest
from batch_grader.assignment import variants
from batch_grader.assignment.assignment import read_assignment
from batch_grader.assignment.flags import GradeFlags
from batch_grader.judging.claims import known_solvable
from batch_grader.marks.writing import about_puzzles
from batch_grader.programs.declaring import course_way
from batch_grader.programs.feeding import outlines_of
from batch_grader.programs.rules import Rules
from batch_grader.programs.ways import PUZZLE, Way
from batch_grader.publishing.folder import check_out
from batch_grader.publishing.preface import Preface
from batch_grader.publishing.statement import statement
from batch_grader.publishing.steps import Description, describe

OUT = Option(name="out", type=str, metavar="DIR", help=Message("the folder that the students get"))

_USUAL_WAY = Way(stdin=PUZZLE)


class Publisher:
    """Prepares the handout, which `publish` then writes. Raises `UsageError` for whatever would stop a grading."""

    def __init__(self, session: Session, puzzles: str) -> None:
        check_out(session.flags.out)
        assignment = read_assignment(session, replace(session.flags_of(GradeFlags), programs=True), puzzles)
        self._session, self._assignment = session, assignment
        paths = list(assignment.puzzles)
        self._root = os.path.abspath(assignment.inputs[0].root)
        for each in assignment.scheme.check(assignment.names):
            session.observer.warn(each.message, each.help)
        self._rules = Rules.of(assignment)
        outlines = outlines_of(session, assignment, self._rules)
        way = course_way(assignment, outlines.values()) or _USUAL_WAY
        self._ways = {path: way if way.covers(outlines[path].parts) else _USUAL_WAY for path in paths}
        self.described = self._describe()
        # By the folder of each handout, its puzzles' paths by the names that its students know.
        self._handouts = variants.puzzles_by_folder(paths) if assignment.flags.variants else {"": {p: p for p in paths}}
        self._preface = Preface(assignment, self._secret_files())
        for path, each in about_puzzles(assignment, known_solvable(assignment)):
            if path in assignment.puzzles or not self._preface.has(path):
                session.observer.warn(each.message, each.help)

    def publish(self) -> None:
        """The output folder has a journal, so publishing again removes a puzzle that has been hidden since."""
        with self._session.open_output("publish", self._assignment.inputs) as out:
            for folder, paths in self._handouts.items():
                for name, data in self._files(paths):
                    out.write_bytes(posixpath.join(folder, name), [data])
            out.tidy()
        for message, hint in self._warnings():
            self._session.observer.warn(message, hint)

    def _secret_files(self) -> set[str]:
        """The puzzles' files that at least one student does not get."""
        handouts = ([self.described[path] for path in paths.values()] for paths in self._handouts.values())
        handed_out = (_files_of(each for each in puzzles if each.given) for puzzles in handouts)
        return _files_of(self.described.values()) - set.intersection(*handed_out)

    def _describe(self) -> dict[str, Description]:
        """Each puzzle's description, by its path."""
        assignment = self._assignment
        tasks = [
            assignment.task(path, partial(describe, way, self._rules, assignment.hides(path)), path)
            for path, way in self._ways.items()
        ]
        replies = sorted(self._session.do(tasks, len(tasks), Message("Solving")), key=lambda each: str(each.key))
        if reports := [each.failure.reasons for each in replies if each.failure]:
            message = Message("not every puzzle could be described, so nothing was written")
            raise UsageError(message, report="\n".join(reports))
        return {str(each.key): each.value for each in replies if each.value}

    def _files(self, paths: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """The name and the content of each file of one handout."""
        described = {name: self.described[path] for name, path in paths.items()}
        points = {name: self._assignment.puzzles[path].points for name, path in paths.items()}
        page = statement(self._session.registry, self._assignment, self._rules, self._preface.html, described, points)
        yield "statement.html", encode(page)
        yield from self._preface.files.items()
        if shown := {name: path for name, path in paths.items() if described[name].given}:
            yield from self._tests(shown)
            yield from _examples({name: described[name] for name in shown})

    def _tests(self, paths: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """The files of `tests/`. Their paths lose the student's own folder, unless a puzzle names a file outside it."""
        described = [self.described[path] for path in paths.values()]
        relative_names = [name for each in described for name in each.files if name and not os.path.isabs(name)]
        keeps_folder = self._assignment.flags.variants and any(".." in name for name in relative_names)
        folder = "" if keeps_folder else max(path.removesuffix(name) for name, path in paths.items())
        places = {file: self._path_in_tests(file).removeprefix(folder) for file in sorted(_files_of(described))}
        yield from ((f"tests/{place}", Path(file).read_bytes()) for file, place in places.items())
        config = self._config(paths, places, "**/" if keeps_folder else "")
        yield f"tests/{CONFIG_NAME}", Writer(self._session.registry, CONFIG_NAME).write(config)

    def _config(self, paths: Mapping[str, str], places: Mapping[str, str], match_prefix: str) -> dict[str, object]:
        """The students' `batch.yaml`, for these open puzzles. `places` has each file's path inside `tests/`."""
        assignment, scheme = self._assignment, self._assignment.scheme
        groups = set(map(scheme.group_of, paths))
        way = next((self._ways[path] for path in paths.values() if self._ways[path] != _USUAL_WAY), _USUAL_WAY)
        entry = {key: value for key, value in assignment.config.get("way", {}).items() if key == "entry"}
        config = {
            **{key: value for path in paths.values() for key, value in self.described[path].exercise.settings.items()},
            **self._options(places),
            "way": entry | way.data(),
            "impossible": [*assignment.impossible],
            "groups": [
                {**fields, "match": match_prefix + group.match}
                for fields, group in zip(assignment.config.get("groups", ()), scheme.groups, strict=True)
                if group in groups
            ],
            "expect": {
                escape(places[self.described[path].files[None]]): expected
                for path in paths.values()
                if (expected := assignment.puzzles[path].input.expected)
            },
        }
        return {key: value for key, value in config.items() if value not in ([], {})}

    def _path_in_tests(self, file: str) -> str:
        """A file from outside the assignment gets a digest before its name, since two such may have the same name."""
        if Path(file).is_relative_to(self._root):
            return portable(os.path.relpath(file, self._root))
        return portable(f"{digest(Path(file).read_bytes())[:8]}-{os.path.basename(file)}")

    def _options(self, places: Mapping[str, str]) -> dict[str, object]:
        """The options that the teacher has set, in `batch.yaml` or by a flag, for the students' `batch.yaml`."""
        options, found = self._assignment.options, dict[str, object](timeout=self._rules.limits.seconds)
        for option in self._session.chosen_options():
            values = [*options[option.key]] if option.plural else [options[option.key]]
            values = [places[each] for each in values if each in places] if option.type is Path else values
            found[option.name] = values if option.plural or not values else values[0]
        return found

    def _warnings(self) -> Iterator[tuple[str, str | None]]:
        shown = {path: each for path, each in self.described.items() if each.given}
        hidden = [each for each in self.described.values() if not each.given]
        hide = Message("keep the puzzles that decide the mark in a group with `hidden: true`")
        if not shown:
            yield Message("every puzzle is hidden, so students get no examples and cannot check their work"), None
        if not hidden:
            yield Message("no puzzle is hidden, so students get them all, with right answers"), hide
        for file in sorted(_files_of(hidden) & _files_of(shown.values())):
            message = Message("students get {file}, which hidden puzzles use too", file=self._path_in_tests(file))
            yield message, Message("if it must stay secret, give the open puzzles a file of their own")
        if formats := sorted(_file_formats(hidden) - _file_formats(shown.values())):
            message = Message("programs get hidden files in the format {name}, which no example shows", name=formats[0])
            yield message, Message("open one such puzzle, or describe the format in the `statement`")
        if live := [path for path, each in shown.items() if each.is_live]:
            message = Message(
                "students get the files of open games, such as {path}, with all that a player must not see",
                path=live[0],
            )
            yield message, hide
        for path in (path for path, each in shown.items() if each.answer is None):
            yield Message("no right answer was found for {path}, so its example has none", path=path), None
        if shown and "install" not in self._assignment.config:
            message = Message("the statement says that students get the folder puzzle-batch from you")
            hint = Message("hand out a copy of its source, or name what pip should install as `install` in batch.yaml")
            yield message, hint


def _files_of(described: Iterable[Description]) -> set[str]:
    return {file for each in described for file in each.files.values()}


def _file_formats(described: Iterable[Description]) -> set[str]:
    return {each.file_format for each in described if each.file_format}


def _examples(described: Mapping[str, Description]) -> Iterator[tuple[str, bytes]]:
    """The files of `examples/`. Each puzzle's folder is its name, without the extension if that leaves it unique."""
    stems = [str(PurePosixPath(name).with_suffix("")) for name in described]
    for folder, each in zip(stems if len(set(stems)) == len(stems) else described, described.values(), strict=True):
        assert each.given
        files = {"stdin.txt": each.given.stdin} if each.layout.stdin else {}
        files |= {} if each.answer is None else {"right-answer.txt": encode(each.answer)}
        files |= {"arguments.txt": encode(shlex.join(each.given.arguments) + "\n")} if each.given.arguments else {}
        yield from ((f"examples/{folder}/{name}", data) for name, data in {**files, **each.given.files}.items())
