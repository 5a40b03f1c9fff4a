"""Pairs the works with the people on the roster. Where two people could be meant, it does not guess."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from batch import Diagnostic, Message, Person, Roster, Sender, quote
from batch.engine import nearest
from batch_grader.classes import names
from batch_grader.classes.names import id_key, key
from batch_grader.classes.senders import Work
from batch_grader.notices import notice, some_of

Keys = Callable[[str], Iterable[str]]
_Owned = dict[Person, list[int]]
_Disputed = dict[int, list[Person]]


def _unaccented(keys: Keys) -> Keys:
    return lambda name: {each for spelling in names.without_accents(name) for each in keys(spelling)}


# The surest rule comes first. Each has the keys of a name on the roster, and the keys of a name on a work.
_RULES: Sequence[tuple[Keys, Keys]] = (
    (names.as_written, names.as_written),
    (names.in_any_order, names.as_written),
    (_unaccented(names.in_any_order), _unaccented(names.as_written)),
    (_unaccented(names.without_patronymic), _unaccented(names.as_written)),
    (_unaccented(names.in_any_order), _unaccented(names.without_patronymic)),
    (_unaccented(names.abbreviations), _unaccented(names.as_initials)),
    (_unaccented(names.as_initials), _unaccented(names.abbreviations)),
)
_SHORTEST_SURE_ID = 4  # a shorter one may be a row number, and the name of a group or a task
_MOST_HINTS = 20  # each hint compares a name with those of all who sent nothing


class ClassList:
    """Looks people up on the roster by what a work is called."""

    def __init__(self, roster: Roster) -> None:
        self.people, self.course = roster.people, roster.course
        self._by_id = self._index(lambda person: map(id_key, person.ids))
        self._by_login = self._index(lambda person: [(person.login or "").casefold()])
        self._by_team = self._index(lambda person: [key(person.team or "")])
        self._by_alias = self._index(lambda person: (k for alias in person.aliases for k in names.in_any_order(alias)))
        self._by_mention = self._index(_whole_names_and_ids)
        self._by_name = [self._name_index(keys) for keys, _ in _RULES]

    def is_exact_name(self, name: str) -> bool:
        """Whether this is somebody's name, id or login, or a team's name, with no other words."""
        is_login = any(rest.casefold() in self._by_login for _, rest in _hyphen_splits(name))
        is_id = len(name) >= _SHORTEST_SURE_ID and bool(self._with_id(name))
        return is_login or is_id or key(name) in self._by_team or any(self._named(name))

    def names_somebody(self, name: str) -> bool:
        """Whether a folder or a file of this name belongs to somebody on the roster."""
        return bool(self.people) and (self.is_exact_name(name) or bool(self._mentioned(name)))

    def fit_of(self, sender: Sender) -> int:
        """2 if somebody has the sender's id and name, 1 if somebody has the id and that is enough, or else 0."""
        people = self._with_id(sender.id or "")
        if any(self.name_agrees(person, sender) for person in people):
            return 2
        return 1 if people and not sender.needs_name else 0

    def team(self, work: Work, prefix: str) -> list[Person]:
        return self._by_team.get(key(work.name)) or self._by_team.get(key(work.name.removeprefix(prefix)), [])

    def candidates(self, work: Work, prefix: str = "") -> tuple[int, list[Person]]:
        """The rank of the surest rule that finds an owner for the work, from 0, and the people whom it finds."""
        *by_name, by_mention = (
            [person for person in people if not self._is_namesake(person, work)]
            for people in (*self._named(work.name), self._by_alias.get(key(work.name), []), self._mentioned(work.name))
        )
        logins = self._by_login
        by_login = logins.get(work.name.casefold()) or logins.get(work.name.removeprefix(prefix).casefold(), [])
        by_id = self._by_work_id(work, next(filter(None, by_name), []))
        for rank, people in enumerate([by_login, by_id, *by_name, by_mention]):
            if people:
                return rank, [person for person in people if _is_same_group(person, work)] or people
        return 0, []

    def name_agrees(self, person: Person, sender: Sender) -> bool:
        """Whether the sender's name has this person's in it. A sender with no name agrees with anybody."""
        is_named = key(person.name) in key(sender.name) or any(person in each for each in self._named(sender.name))
        return is_named or sender.anonymous or not key(sender.name)

    def assignment_prefix(self, works: Iterable[Work]) -> str:
        """What the course system put before each login: the prefix that the most folders have before a known one."""
        splits = (split for work in works for split in _hyphen_splits(work.name))
        starts = Counter(
            start for start, rest in splits if rest.casefold() in self._by_login or key(rest) in self._by_team
        )
        return min(starts, key=lambda start: (-starts[start], len(start)), default="")

    def _named(self, name: str) -> list[list[Person]]:
        """For each of the rules for names, the people whom it finds."""
        return [_found(index, keys(name)) for index, (_, keys) in zip(self._by_name, _RULES, strict=True)]

    def _mentioned(self, name: str) -> list[Person]:
        mentions = _unaccented(names.word_sequences)(name)
        numbers = (id_key(each) for each in mentions if len(each) >= _SHORTEST_SURE_ID)
        return _found(self._by_mention, {*mentions, *numbers})

    def _with_id(self, id: str) -> list[Person]:
        """The people with this id. Leading zeros count only where they tell people apart."""
        people = self._by_id.get(id_key(id), [])
        return [person for person in people if key(id) in map(key, person.ids)] or people

    def _by_work_id(self, work: Work, named: Sequence[Person]) -> list[Person]:
        """The people whom the work's id finds. `named` are those whom its name finds."""
        people = self._with_id(work.id or work.name)
        if work.sender.needs_name:
            return [person for person in people if self.name_agrees(person, work.sender)]
        if work.course and work.course == self.course and (own := [p for p in people if _has_id(p, work)]):
            return own
        # An id that several people share is their group's. If the name finds somebody else, the id may be a row number.
        return people if len(people) == 1 and people[0] in (named or people) else []

    def _is_namesake(self, person: Person, work: Work) -> bool:
        """Whether the course system's own ids show that the work is somebody else's, whatever its name."""
        is_ours = work.course and work.course == self.course
        return bool(is_ours and work.id and person.ids and not _has_id(person, work))

    def _name_index(self, keys: Keys) -> dict[str, list[Person]]:
        return self._index(lambda person: keys(person.name))

    def _index(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            for each in filter(None, set(keys(person))):
                index[each].append(person)
        return dict(index)


def enrol(works: Sequence[Work], class_list: ClassList) -> list[Work]:
    """The works under their roster names, and an empty work for each who sent none. Each doubt gets a notice."""
    owned, disputed = find_owners(works, class_list)
    owners = Counter(number for numbers in owned.values() for number in numbers)
    dispute_counts = Counter(person for people in disputed.values() for person in people)
    # If as many works fit some namesakes as there are of them, none is absent, though it is not known whose is which.
    present = {each for people in disputed.values() for each in people if dispute_counts[each] >= len(people)}
    absent = [person for person in class_list.people if person not in owned and person not in present]
    enrolled = []
    for person, numbers in owned.items():
        work = _under_roster_name(person, [works[number] for number in numbers], class_list)
        enrolled.append(replace(work, team=works[numbers[0]].name) if owners[numbers[0]] > 1 else work)
    for count, number in enumerate(n for n in range(len(works)) if n not in owners):
        work, likely = works[number], absent if count < _MOST_HINTS else ()
        doubt = _unclear_name(work, disputed[number]) if number in disputed else _not_on_roster(work, likely)
        enrolled.append(replace(work, notices=[*work.notices, doubt]))
    for person in absent:
        work = Work(person.name, notices=[] if person in dispute_counts else [_sent_nothing(person)])
        enrolled.append(_under_roster_name(person, [work], class_list))
    return enrolled


def find_owners(works: Sequence[Work], class_list: ClassList) -> tuple[_Owned, _Disputed]:
    """The numbers of each person's works, and by the number of each disputed work, the people whom it fits.

    A work is disputed if it fits several people, or if another work fits its person at least as well.
    """
    prefix = class_list.assignment_prefix(works)
    claims: dict[Person, dict[int, tuple[int, bool]]] = defaultdict(dict)
    disputed = {}
    for number, work in enumerate(works):
        team = class_list.team(work, prefix)
        rank, people = (0, team) if team else class_list.candidates(work, prefix)
        if len(people) > 1 and not team:
            disputed[number] = people
            continue
        for person in people:
            claims[person][number] = rank, not _is_same_group(person, work)
    owned = {}
    for person, ranks in claims.items():
        # A person's loose files are all parts of one work, while two folders are two works.
        folders = {number: rank for number, rank in ranks.items() if not works[number].is_loose}
        surest = min(folders.values(), default=None)
        best = [number for number, rank in folders.items() if rank == surest]
        if len(best) < 2:
            owned[person] = best + [number for number in ranks if number not in folders]
        disputed |= {number: [person] for number in ranks if number not in owned.get(person, ())}
    return owned, disputed


def _under_roster_name(person: Person, parts: Sequence[Work], class_list: ClassList) -> Work:
    work, id = parts[0], next(iter(person.ids), None)
    is_renamed = work.course and _has_id(person, work) and not class_list.name_agrees(person, work.sender)
    return replace(
        work,
        name=person.name,
        id=id if class_list.course and id else work.id or id,
        late=work.late or (person.late and bool(work.uploads)),
        uploads=[upload for part in parts for upload in part.uploads],
        folders=[] if parts[1:] else work.folders,
        study_group=work.study_group or person.study_group,
        row=person.row,
        notices=[*work.notices, *([_other_name(person, work)] if is_renamed and id else [])],
    )


def _whole_names_and_ids(person: Person) -> set[str]:
    """The keys that count even among other words. A login does not: `bruce-lee` is not the work of `lee`."""
    ids = {key(id) for id in person.ids if id != person.login and len(id) >= _SHORTEST_SURE_ID}
    ids |= {id_key(id) for id in ids if len(id_key(id)) >= _SHORTEST_SURE_ID}
    return {*ids, *(_unaccented(names.in_any_order)(person.name) if person.name != person.login else ())}


def _has_id(person: Person, work: Work) -> bool:
    """Whether the work bears the person's first id, which is the course system's own."""
    return bool(person.ids and work.id) and id_key(person.ids[0]) == id_key(work.id or "")


def _found(index: dict[str, list[Person]], keys: Iterable[str]) -> list[Person]:
    return list(dict.fromkeys(person for each in sorted(keys) for person in index.get(each, ())))


def _is_same_group(person: Person, work: Work) -> bool:
    return bool(person.study_group) and key(person.study_group or "") == key(work.study_group or "")


def _hyphen_splits(name: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a name into a prefix and the rest, where the prefix is empty or ends in a hyphen."""
    ends = [0, *(place + 1 for place, char in enumerate(name) if char == "-")]
    return ((name[:end], name[end:]) for end in ends)


def _not_on_roster(work: Work, absent: Sequence[Person]) -> Diagnostic:
    close = nearest(work.name, (person.name for person in absent))
    hint = close and Message("if this is {name}, spell the two alike", name=quote(close))
    return notice("not-on-roster", Message("{name} sent work, but is not on the roster", name=quote(work.name)), hint)


def _unclear_name(work: Work, people: Sequence[Person]) -> Diagnostic:
    name, shown = quote(work.name), some_of([person.name for person in people])
    if len(people) > 1:
        message = Message("the work of {name} could be that of any of {people}", name=name, people=shown)
    else:
        message = Message("the work of {name} is not the only one that fits {person}", name=name, person=shown)
    hint = Message("it is graded under its own name; give it the full name or the id that the roster has")
    return notice("unclear-name", message, hint)


def _other_name(person: Person, work: Work) -> Diagnostic:
    message = Message("the work of {name} has the id of {person}", name=quote(work.name), person=quote(person.name))
    hint = Message("if it is a team's, give the other members its score with --overrides")
    return notice("other-name", message, hint)


def _sent_nothing(person: Person) -> Diagnostic:
    return notice("sent-nothing", Message("{name} is on the roster, but matches no work", name=quote(person.name)))
