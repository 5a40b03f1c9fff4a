"""Tells a student's folder from the study groups above it, and from the student's own folders below it.

The first rule that applies decides. Where the result is doubtful, the teacher gets a notice.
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
from batch_grader.classes.senders import Downloads, Work
from batch_grader.classes.uploads import SizeBudget, Upload

_MOST_LEVELS = 6
_MOST_PROJECTS = 3  # more unexplained folders side by side are a class, not one student's projects
_DOCUMENTS = (".csv", ".db", ".doc", ".docx", ".html", ".ini", ".md", ".odt", ".pdf", ".txt", ".xls", ".xlsx")
_PART = re.compile(r"(?i)(?:src|old|new|v|hw|lab|task|дз|лр|лаб[аы]?|лабораторная|работа|задание|задача|[\W\d_])+")
_GROUP_WORD = r"(?i:(?:sub)?group|class|section|(?:под)?группа|гр|класс)"
_STUDY_GROUP = re.compile(
    rf"\d\d?[-_ ]?[\"«]?[^\W\d_][\"»]?(?:[-_ ]{_GROUP_WORD})?"  # 7A, 10 «Б» класс
    r"|[A-ZА-ЯЁ]{2,5}[a-zа-яё]?\d{0,2}[-_ ]\d[-\w]{0,7}|[А-ЯЁ]{1,5}\d{2,4}(?:-\d+)?"  # ИВТ-11, ПИб-21-1, Б22-504
    rf"|{_GROUP_WORD}(?:[-_ .№]*\d.*|[-_ .]+[^\W\d_]|[-_ .]+[A-ZА-ЯЁ]+[-_ ]?\d.*)|\d+[-_ ]{_GROUP_WORD}"
)


@dataclass(eq=False)
class Folder:
    """A folder or an archive, which may be one student's work or hold several. It is opened only when needed."""

    work: Work
    layout: "Layout"
    path: tuple[str, ...] = ()
    budget: SizeBudget | None = None  # that of the archive around it, so that nested ones cannot unpack without end

    @property
    def name(self) -> str:
        return self.work.name

    @cached_property
    def _opened(self) -> tuple[list["Folder"], list[Upload]]:
        """The folders inside, and the loose files. An archive that has this folder's name is unpacked into it."""
        own = [each for each in self.work.uploads if self.path and each.is_archive]
        own = [each for each in own if archive_stem(each.name) == self.name]
        budget = self.budget or (SizeBudget(self.layout.matcher.mentions_puzzle) if own else None)
        uploads = [each for each in self.work.uploads if each not in own]
        uploads += [each.at(*each.parts[1:]) for archive in own if budget for each in budget.open(archive)]
        works, loose = self.layout.downloads.by_sender(uploads)
        return [Folder(work, self.layout, (*self.path, work.name), budget) for work in works], loose

    @property
    def children(self) -> list["Folder"]:
        return self._opened[0]

    @property
    def loose(self) -> list[Upload]:
        """The files that lie directly in it."""
        return self._opened[1]

    def close(self) -> None:
        """Let go of the archives that were opened: a whole class's would not fit in the memory."""
        vars(self).pop("_opened", None)


class _Guess(Enum):
    """What a folder seems to be, before it is compared with the folders beside it."""

    STUDENT = auto()
    ONE_WORK = auto()  # it has one work a few folders down, so it is a student or a study group of one
    UNCLEAR = auto()  # it has several folders that no rule explains
    CLASSMATES = auto()  # it has several such folders, which answer the same puzzles or are many
    PEOPLE = auto()  # it has several folders that are named like people
    GROUP = auto()


@dataclass
class Layout:
    """Walks through a download, and collects its students. A parameter `groups` has the study groups passed so far."""

    matcher: Matcher
    downloads: Downloads
    class_list: ClassList
    programs: bool  # whether students send programs, and not answers
    students: list[Folder] = field(default_factory=list)
    strays: list[Upload] = field(default_factory=list)  # the files that are nobody's
    maybe_several: list[Folder] = field(default_factory=list)  # each was taken for one student, with some doubt
    maybe_one: list[Folder] = field(default_factory=list)  # each was taken for several students, with some doubt

    def find_at_depth(self, folder: Folder, depth: int, groups: tuple[str, ...] = ()) -> None:
        """Find the students `depth` levels down, where 1 is directly inside."""
        strays = self._add_loose_works(folder, groups) if depth == 1 else folder.loose
        self.strays += [upload.at(*folder.path, *upload.parts) for upload in strays]
        if folder.work.uploads and not (folder.children or folder.loose):  # an archive that will not open
            self.strays += folder.work.uploads
        is_wrapper = depth > 2 and len(folder.children) == 1
        for child in folder.children:
            if depth == 1 or child.work.course:
                self._add(child, groups)
            else:
                self.find_at_depth(child, depth - 1, groups if is_wrapper else (*groups, child.name))

    def find(self, folder: Folder, groups: tuple[str, ...] = ()) -> None:
        """Find the students, at whatever depth, in a folder that is not itself a student's."""
        strays = self._add_loose_works(folder, groups)
        if len(folder.children) == 1 and len(strays) == len(folder.loose):
            self._find_in_lone_folder(folder, groups)
            return
        self.strays += [upload.at(*groups, *upload.parts) for upload in strays]
        guesses = self._guess_each(folder.children)
        count = Counter(guesses)
        likely = count[_Guess.GROUP] + count[_Guess.PEOPLE] + (0 if count[_Guess.STUDENT] else count[_Guess.CLASSMATES])
        most_are_groups = not groups and 2 * likely >= len(guesses)
        for child, guess in zip(folder.children, guesses, strict=True):
            is_group = guess is _Guess.GROUP or (most_are_groups and guess is not _Guess.STUDENT)
            if is_group and len(child.path) < _MOST_LEVELS:
                if guess in (_Guess.UNCLEAR, _Guess.CLASSMATES) and not count[_Guess.GROUP]:
                    self.maybe_one.append(child)
                self.find(child, (*groups, child.name))
            else:
                if guess in (_Guess.UNCLEAR, _Guess.CLASSMATES, _Guess.PEOPLE):
                    self.maybe_several.append(child)
                self._add(child, groups)

    def _find_in_lone_folder(self, folder: Folder, groups: tuple[str, ...]) -> None:
        """The only folder in `folder` may be wrapped around the class or around one student, or be that student's."""
        chain = self._lone_folders(folder.children[0])
        inner = self._lone_student(chain, is_in_group=bool(groups))
        is_class = not inner and self._holds_class(chain)
        inner = inner or (chain[-1] if is_class else self._named_for_student(chain))
        wrappers = chain if is_class else chain[: chain.index(inner)]
        # Beside a lone folder of students there is often a roster, which needs no notice.
        self.strays += [each.at(*groups, *each.parts) for each in folder.loose if self._is_work(each) or not wrappers]
        groups = tuple(dict.fromkeys([*groups, *(each.name for each in wrappers if _is_group_name(each.name))]))
        (self.find if is_class else self._add)(inner, groups)

    def _add(self, folder: Folder, groups: Sequence[str]) -> None:
        folder.work.study_group = "/".join(groups) or None
        self.students.append(folder)
        folder.close()

    def _add_loose_works(self, folder: Folder, groups: Sequence[str]) -> list[Upload]:
        """Take each loose program, and each loose file that is named for somebody, for a work. Returns the rest."""
        sources = {_stem(file) for file in folder.loose if self.programs and self._is_work(file)}
        works: dict[str, Work] = {}
        strays = []
        for file in folder.loose:
            if (name := _stem(file)) in sources or self.class_list.names_somebody(name):
                work = works.setdefault(name, Work(name, is_loose=True))
                is_untitled = self.class_list.is_exact_name(name) or not self.matcher.mentions_puzzle(file.name)
                work.uploads.append(replace(file, is_untitled=is_untitled))
            else:
                strays.append(file)
        for work in works.values():
            self._add(Folder(work, self, (*folder.path, work.name)), groups)
        return strays

    def _lone_folders(self, folder: Folder) -> list[Folder]:
        """A chain of folders: this one, and then each that is the only thing in the one before."""
        chain = [folder]
        while len(folder.path) < _MOST_LEVELS and not self._holds_no_students(folder):
            if len(folder.children) != 1 or self._has_own_work(folder):
                break
            chain.append(folder := folder.children[0])
        return chain

    def _lone_student(self, chain: Sequence[Folder], *, is_in_group: bool) -> Folder | None:
        """In a study group of one, the student is the first folder below it that is not named like a part of a work."""
        places = [place for place, each in enumerate(chain) if _is_group_name(each.name)]
        below = chain[places[-1] + 1 :] if places else chain if is_in_group else ()
        if self._is_known(chain[-1]) or self._guess(chain[-1:], ()) in (_Guess.GROUP, _Guess.PEOPLE):
            return None
        return next((each for each in below if not self._is_part_of_work(each)), None)

    def _named_for_student(self, chain: Sequence[Folder]) -> Folder:
        """Which of the folders around one work has the student's name."""
        if self._is_known(chain[-1]):
            return chain[-1]
        named = [each for each in chain if not self._is_part_of_work(each) and not _is_group_name(each.name)]
        people = [each for each in named if _is_person_name(each.name)]
        # A program's own folder may have any name, while answers lie directly in the student's.
        return (people or (named if self.programs else named[::-1]) or chain)[0]

    def _holds_class(self, chain: Sequence[Folder]) -> bool:
        folder, guess = chain[-1], self._guess(chain, ())
        if not self._may_hold_several(folder):
            return False
        if guess is _Guess.STUDENT:  # it may still be a class, with somebody's answer loose in it
            return not self.programs and sum(bool(self._answered(each)) for each in self._possible_students(folder)) > 1
        if guess is _Guess.UNCLEAR and any(_is_person_name(each.name) for each in chain):
            self.maybe_several.append(folder)
            return False
        if guess is _Guess.UNCLEAR and self.programs and not any(map(self._is_part_of_work, chain)):
            self.maybe_one.append(folder)
        return True

    def _guess_each(self, folders: Sequence[Folder]) -> list[_Guess]:
        seen = Counter[str]()
        for folder in folders:
            if not self._holds_no_students(last := self._lone_folders(folder)[-1]):
                seen.update({child.name.casefold() for child in last.children})
            folder.close()
        # A name that most folders have inside tells how the work is laid out, and not who did it.
        usual = {name for name, count in seen.items() if count > max(1, len(folders) / 2)}
        guesses = []
        for folder in folders:
            guesses.append(self._guess(self._lone_folders(folder), usual))
            folder.close()
        return guesses

    def _guess(self, chain: Sequence[Folder], usual: Container[str]) -> _Guess:
        """What the first of a chain of lone folders seems to be. The `usual` names are those of no students."""
        top, *below = chain
        last, is_group = chain[-1], _is_group_name(top.name)
        if not self._may_hold_several(last):
            if not any(self._is_known(each) or not self._is_part_of_work(each) for each in below):
                return _Guess.STUDENT
            if self._is_known(last) or is_group:
                return _Guess.GROUP
            return _Guess.STUDENT if _is_person_name(top.name) else _Guess.ONE_WORK
        if self._holds_known_students(last):
            return _Guess.GROUP
        inside = [each for each in self._possible_students(last) if is_group or each.name.casefold() not in usual]
        are_people = sum(_is_person_name(each.name) for each in inside) >= max(2, len(inside) / 2)
        if self._has_own_work(last) and not are_people:
            return _Guess.STUDENT
        if is_group and inside:
            return _Guess.GROUP
        if len(inside) < 2:
            return _Guess.STUDENT
        return _Guess.PEOPLE if are_people else _Guess.CLASSMATES if self._seem_classmates(inside) else _Guess.UNCLEAR

    def _possible_students(self, folder: Folder) -> list[Folder]:
        """The folders inside that could be students. There are none if it is laid out like one work."""
        if any(child.name == "src" or self.matcher.is_puzzle_folder(child.name) for child in folder.children):
            return []
        inside = [child for child in folder.children if not _is_part_name(child.name)]
        if not self._share_a_puzzle(inside):
            inside = [child for child in inside if not self.matcher.is_puzzle_name(child.name)]
        inside = inside if 2 * len(inside) > len(folder.children) else []
        return [each for each in inside if _is_person_name(each.name) or any(map(self._is_work, self._files(each)))]

    def _is_known(self, folder: Folder) -> bool:
        """Whether a course system or the roster says that this is a student."""
        return bool(folder.work.course) or self.class_list.names_somebody(folder.name)

    def _holds_no_students(self, folder: Folder) -> bool:
        return self._is_known(folder) or folder.name.casefold() == "src"

    def _is_part_of_work(self, folder: Folder) -> bool:
        name = folder.name
        return _is_part_name(name) or self.matcher.is_puzzle_folder(name) or self.matcher.is_puzzle_name(name)

    def _may_hold_several(self, folder: Folder) -> bool:
        return not self._holds_no_students(folder) and (len(folder.children) > 1 or self._holds_known_students(folder))

    def _holds_known_students(self, folder: Folder) -> bool:
        """Whether the known students in it outnumber the other loose files that could be work."""
        named = {name for name in map(_stem, folder.loose) if self.class_list.names_somebody(name)}
        others = {_stem(file) for file in folder.loose if self._is_work(file)} - named
        if self.programs and len(others) > 1 and all(" " in name and _is_person_name(name) for name in others):
            return True
        named_files = len(named) if len(named) > 1 else 0  # a student may well name one file after themselves
        return sum(map(self._is_known, folder.children)) + named_files > len(others)

    def _has_own_work(self, folder: Folder) -> bool:
        """Whether work lies directly in it. `grid_5_5_a.txt` counts, though a course system could have named it."""
        numbered = (child.work.id and not child.work.course for child in folder.children)
        return any(map(self._is_work, folder.loose)) or any(numbered)

    def _is_work(self, file: Upload) -> bool:
        if self.programs:
            return extension(file.name) not in _DOCUMENTS and not is_readme(file.name)
        return self.matcher.may_answer(file)

    def _seem_classmates(self, inside: Sequence[Folder]) -> bool:
        return len(inside) > _MOST_PROJECTS if self.programs else self._share_a_puzzle(inside)

    def _share_a_puzzle(self, folders: Sequence[Folder]) -> bool:
        answered = [] if self.programs else [puzzle for folder in folders for puzzle in self._answered(folder)]
        return len(answered) > len(set(answered))

    def _answered(self, folder: Folder) -> set[str]:
        return set(self.matcher.match(filter(self.matcher.may_answer, self._files(folder))))

    def _files(self, folder: Folder) -> Iterator[Upload]:
        return (folder.budget or SizeBudget(self.matcher.mentions_puzzle)).unpacked(folder.work.uploads)


def _stem(file: Upload) -> str:
    return os.path.splitext(file.name)[0]


def _is_part_name(name: str) -> bool:
    return bool(_PART.fullmatch(name)) and any(map(str.isalpha, name))


def _is_group_name(name: str) -> bool:
    return bool(_STUDY_GROUP.fullmatch(name)) and not _is_part_name(name)


def _is_person_name(name: str) -> bool:
    """Whether the name has two capitalised words."""
    words = [word for word in re.findall(r"[^\W\d_]+", name) if not _PART.fullmatch(word)]
    return sum(map(str.istitle, words)) > 1 and not _is_group_name(name)
