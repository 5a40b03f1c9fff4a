"""Tells a student's folder from the study groups above it, and from the student's own folders below it.

The first rule that applies decides, and a close call is reported:
1. A course system's entry, or a name on the roster, is a student.
2. `src`, `lab 3`, a puzzle's name and a name that most students use are parts of one student's work.
3. `7A` and `group 2` are study groups.
4. So are folders of folders that are named like people, or that answer the same puzzles.
"""

import os
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from batch.engine import extension, is_readme
from batch_grader.classes.archives import archive_stem
from batch_grader.classes.enrolment import ClassList
from batch_grader.classes.matching import Matcher
from batch_grader.classes.senders import Downloads, Submission
from batch_grader.classes.uploads import SizeBudget, Upload

_MOST_LEVELS = 6
_MOST_PROJECTS = 3  # more unexplained folders side by side are a class, not one student's projects
_PAPERWORK = (".csv", ".db", ".doc", ".docx", ".html", ".ini", ".md", ".odt", ".pdf", ".txt", ".xls", ".xlsx")
_PART = re.compile(r"(?i)(?:src|old|new|v|hw|lab|task|дз|лр|лаб[аы]?|лабораторная|работа|задание|задача|[\W\d_])+")
_GROUP_WORD = r"(?i:(?:sub)?group|class|section|(?:под)?группа|гр|класс)"
_STUDY_GROUP = re.compile(
    rf"\d\d?[-_ ]?[\"«]?[^\W\d_][\"»]?(?:[-_ ]{_GROUP_WORD})?"  # 7A, 10 «Б» класс
    r"|[A-ZА-ЯЁ]{2,5}[a-zа-яё]?\d{0,2}[-_ ]\d[-\w]{0,7}|[А-ЯЁ]{1,5}\d{2,4}(?:-\d+)?"  # ИВТ-11, ПИб-21-1, Б22-504
    rf"|{_GROUP_WORD}(?:[-_ .№]*\d.*|[-_ .]+[^\W\d_]|[-_ .]+[A-ZА-ЯЁ]+[-_ ]?\d.*)|\d+[-_ ]{_GROUP_WORD}"
)


@dataclass(eq=False)
class Folder:
    """A folder or an archive, which may be a student's work or hold other students'. It is opened only if asked.

    `budget` is that of the archive around it: archives within archives could otherwise unpack without end.
    """

    work: Submission
    layout: "Layout"
    path: tuple[str, ...] = ()
    budget: SizeBudget | None = None

    @property
    def name(self) -> str:
        return self.work.name

    @cached_property
    def _content(self) -> tuple[list["Folder"], list[Upload]]:
        own = [each for each in self.work.uploads if self.path and each.is_archive]
        own = [each for each in own if archive_stem(each.name) == self.name]
        budget = self.budget or (SizeBudget(self.layout.matcher.knows) if own else None)
        uploads = [each for each in self.work.uploads if each not in own]
        uploads += [each.at(*each.parts[1:]) for archive in own if budget for each in budget.open(archive)]
        works, loose = self.layout.downloads.by_sender(uploads)
        return [Folder(work, self.layout, (*self.path, work.name), budget) for work in works], loose

    @property
    def children(self) -> list["Folder"]:
        return self._content[0]

    @property
    def loose(self) -> list[Upload]:
        """The files that lie directly in it."""
        return self._content[1]

    def forget(self) -> None:
        """Let go of the archives that were opened: a whole class's would not fit in the memory."""
        vars(self).pop("_content", None)


class _Sign(Enum):
    """What a folder seems to be, taken by itself."""

    STUDENT = auto()
    WRAPPED = auto()  # one piece of work, a few folders down
    UNCLEAR = auto()  # it holds several folders that nothing explains
    RIVALS = auto()  # ... which answer the same puzzles, or are many
    PEOPLE = auto()  # ... which are named like people
    GROUP = auto()


@dataclass
class Layout:
    """Finds the `students`. `strays` are nobody's files.

    `kept` and `split` are the close calls: the folders that were taken for one student, or for several.
    """

    matcher: Matcher
    downloads: Downloads
    listed: ClassList
    programs: bool
    students: list[Folder] = field(default_factory=list)
    strays: list[Upload] = field(default_factory=list)
    kept: list[Folder] = field(default_factory=list)
    split: list[Folder] = field(default_factory=list)

    def take(self, folder: Folder, depth: int, above: tuple[str, ...] = ()) -> None:
        """The students are `depth` levels down, where 1 is directly inside."""
        strays = self._add_loose(folder, above) if depth == 1 else folder.loose
        self.strays += [upload.at(*folder.path, *upload.parts) for upload in strays]
        if folder.work.uploads and not (folder.children or folder.loose):  # an archive that will not open
            self.strays += folder.work.uploads
        for child in folder.children:
            if depth == 1 or child.work.course:
                self._add(child, above)
            else:
                self.take(child, depth - 1, above if depth > 2 and len(folder.children) == 1 else (*above, child.name))

    def survey(self, folder: Folder, above: tuple[str, ...] = ()) -> None:
        """Find the students in a folder that is not itself one. `above` is the study group so far."""
        strays = self._add_loose(folder, above)
        if len(folder.children) == 1 and len(strays) == len(folder.loose):
            self._unwrap(folder, above)
            return
        self.strays += [upload.at(*above, *upload.parts) for upload in strays]
        signs = self._signs(folder.children)
        count = Counter(signs)
        likely = count[_Sign.GROUP] + count[_Sign.PEOPLE] + (0 if count[_Sign.STUDENT] else count[_Sign.RIVALS])
        are_groups = not above and 2 * likely >= len(signs)
        for child, sign in zip(folder.children, signs, strict=True):
            if len(child.path) < _MOST_LEVELS and (sign is _Sign.GROUP or (are_groups and sign is not _Sign.STUDENT)):
                self.split += [child] * (sign in (_Sign.UNCLEAR, _Sign.RIVALS) and not count[_Sign.GROUP])
                self.survey(child, (*above, child.name))
            else:
                self.kept += [child] * (sign in (_Sign.UNCLEAR, _Sign.RIVALS, _Sign.PEOPLE))
                self._add(child, above)

    def _unwrap(self, folder: Folder, above: tuple[str, ...]) -> None:
        """A lone folder is a wrapper around the class, or around the only student, or is that student."""
        chain = self._chain(folder.children[0])
        inner = self._only_member(chain, is_in_group=bool(above))
        is_class = not inner and self._holds_class(chain)
        inner = inner or (chain[-1] if is_class else self._author(chain))
        wrappers = chain[: chain.index(inner) + is_class]
        # Beside a lone folder of students there is often a roster, which nobody need hear of.
        self.strays += [each.at(*above, *each.parts) for each in folder.loose if self._is_work(each) or not wrappers]
        above = tuple(dict.fromkeys([*above, *(each.name for each in wrappers if _names_study_group(each.name))]))
        (self.survey if is_class else self._add)(inner, above)

    def _add(self, folder: Folder, above: Sequence[str]) -> None:
        folder.work.study_group = "/".join(above) or None
        self.students.append(folder)
        folder.forget()

    def _add_loose(self, folder: Folder, above: Sequence[str]) -> list[Upload]:
        """Take each program among the students, and each file named for somebody, for work. Gives the other files."""
        sources = {_stem(file) for file in folder.loose if self.programs and self._is_work(file)}
        works: dict[str, Submission] = {}
        strays = []
        for file in folder.loose:
            if (name := _stem(file)) in sources or self.listed.has(name):
                work = works.setdefault(name, Submission(name, is_loose=True))
                is_untitled = self.listed.is_called(name) or not self.matcher.knows(file.name)
                work.uploads.append(replace(file, is_untitled=is_untitled))
            else:
                strays.append(file)
        for work in works.values():
            self._add(Folder(work, self, (*folder.path, work.name)), above)
        return strays

    def _chain(self, folder: Folder) -> list[Folder]:
        """The folder, and each below it that is the only thing in the one above."""
        chain = [folder]
        while len(folder.path) < _MOST_LEVELS and not self._is_final(folder):
            if len(folder.children) != 1 or self._has_own_work(folder):
                break
            chain.append(folder := folder.children[0])
        return chain

    def _only_member(self, chain: Sequence[Folder], *, is_in_group: bool) -> Folder | None:
        """The first folder under a study group that is no part of the work is a student's, unless others are known."""
        groups = [place for place, each in enumerate(chain) if _names_study_group(each.name)]
        below = chain[groups[-1] + 1 :] if groups else chain if is_in_group else ()
        if self._is_known(chain[-1]) or self._sign(chain[-1:], ()) in (_Sign.GROUP, _Sign.PEOPLE):
            return None
        return next((each for each in below if not self._is_part(each)), None)

    def _author(self, chain: Sequence[Folder]) -> Folder:
        """Which of the folders around one piece of work is named for the student."""
        if self._is_known(chain[-1]):
            return chain[-1]
        named = [each for each in chain if not self._is_part(each) and not _names_study_group(each.name)]
        people = [each for each in named if _names_person(each.name)]
        # A program's own folder may have any name, while answers lie directly in the student's.
        return (people or (named if self.programs else named[::-1]) or chain)[0]

    def _holds_class(self, chain: Sequence[Folder]) -> bool:
        folder, sign = chain[-1], self._sign(chain, ())
        if not self._has_several(folder):
            return False
        if sign is _Sign.STUDENT:  # though an answer may have strayed in among the students
            return not self.programs and sum(bool(self._answered(each)) for each in self._members(folder)) > 1
        if sign is _Sign.UNCLEAR and any(_names_person(each.name) for each in chain):
            self.kept.append(folder)
            return False
        if sign is _Sign.UNCLEAR and self.programs and not any(map(self._is_part, chain)):
            self.split.append(folder)
        return True

    def _signs(self, folders: Sequence[Folder]) -> list[_Sign]:
        seen = Counter(name for folder in folders for name in self._inner_names(folder))
        # What most folders have inside is how the work is laid out, not who did it.
        usual = {name for name, count in seen.items() if count > max(1, len(folders) / 2)}
        signs = []
        for folder in folders:
            signs.append(self._sign(self._chain(folder), usual))
            folder.forget()
        return signs

    def _inner_names(self, folder: Folder) -> Iterator[str]:
        last = self._chain(folder)[-1]
        if not self._is_final(last):
            yield from {child.name.casefold() for child in last.children}
        folder.forget()

    def _sign(self, chain: Sequence[Folder], usual: Container[str]) -> _Sign:
        top, *below = chain
        last, is_group = chain[-1], _names_study_group(top.name)
        if not self._has_several(last):
            if not any(self._is_known(each) or not self._is_part(each) for each in below):
                return _Sign.STUDENT
            if self._is_known(last) or is_group:
                return _Sign.GROUP
            return _Sign.STUDENT if _names_person(top.name) else _Sign.WRAPPED
        if self._holds_students(last):
            return _Sign.GROUP
        members = [each for each in self._members(last) if is_group or each.name.casefold() not in usual]
        are_people = sum(_names_person(each.name) for each in members) >= max(2, len(members) / 2)
        if self._has_own_work(last) and not are_people:
            return _Sign.STUDENT
        if is_group and members:
            return _Sign.GROUP
        if len(members) < 2:
            return _Sign.STUDENT
        return _Sign.PEOPLE if are_people else _Sign.RIVALS if self._are_rivals(members) else _Sign.UNCLEAR

    def _members(self, folder: Folder) -> list[Folder]:
        """The folders inside that could be students; none, if it is laid out like one piece of work."""
        if any(child.name == "src" or self.matcher.is_puzzle_folder(child.name) for child in folder.children):
            return []
        members = [child for child in folder.children if not _names_part(child.name)]
        if not self._share_a_puzzle(members):
            members = [child for child in members if not self.matcher.is_puzzle_name(child.name)]
        members = members if 2 * len(members) > len(folder.children) else []
        return [each for each in members if _names_person(each.name) or any(map(self._is_work, self._files(each)))]

    def _is_known(self, folder: Folder) -> bool:
        return bool(folder.work.course) or self.listed.has(folder.name)

    def _is_final(self, folder: Folder) -> bool:
        """Whether there can be no students inside."""
        return self._is_known(folder) or folder.name.casefold() == "src"

    def _is_part(self, folder: Folder) -> bool:
        name = folder.name
        return _names_part(name) or self.matcher.is_puzzle_folder(name) or self.matcher.is_puzzle_name(name)

    def _has_several(self, folder: Folder) -> bool:
        return not self._is_final(folder) and (len(folder.children) > 1 or self._holds_students(folder))

    def _holds_students(self, folder: Folder) -> bool:
        """Whether those who are known outnumber the other files that could be work."""
        named = {name for name in map(_stem, folder.loose) if self.listed.has(name)}
        others = {_stem(file) for file in folder.loose if self._is_work(file)} - named
        if self.programs and len(others) > 1 and all(" " in name and _names_person(name) for name in others):
            return True
        return sum(map(self._is_known, folder.children)) + len(named) * (len(named) > 1) > len(others)

    def _has_own_work(self, folder: Folder) -> bool:
        """A file such as `grid_5_5_a.txt` counts, though its name could be a course system's."""
        numbered = (child.work.id and not child.work.course for child in folder.children)
        return any(map(self._is_work, folder.loose)) or any(numbered)

    def _is_work(self, file: Upload) -> bool:
        if self.programs:
            return extension(file.name) not in _PAPERWORK and not is_readme(file.name)
        return self.matcher.may_answer(file)

    def _are_rivals(self, members: Sequence[Folder]) -> bool:
        return len(members) > _MOST_PROJECTS if self.programs else self._share_a_puzzle(members)

    def _share_a_puzzle(self, folders: Sequence[Folder]) -> bool:
        answered = [] if self.programs else [puzzle for folder in folders for puzzle in self._answered(folder)]
        return len(answered) > len(set(answered))

    def _answered(self, folder: Folder) -> set[str]:
        return set(self.matcher.match(filter(self.matcher.may_answer, self._files(folder))))

    def _files(self, folder: Folder) -> Iterator[Upload]:
        return (folder.budget or SizeBudget(self.matcher.knows)).unpacked(folder.work.uploads)


def _stem(file: Upload) -> str:
    return os.path.splitext(file.name)[0]


def _names_part(name: str) -> bool:
    return bool(_PART.fullmatch(name)) and any(map(str.isalpha, name))


def _names_study_group(name: str) -> bool:
    return bool(_STUDY_GROUP.fullmatch(name)) and not _names_part(name)


def _names_person(name: str) -> bool:
    """Whether it has two capitalised words."""
    words = [word for word in re.findall(r"[^\W\d_]+", name) if not _PART.fullmatch(word)]
    return sum(map(str.istitle, words)) > 1 and not _names_study_group(name)
