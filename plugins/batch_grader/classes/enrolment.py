"""Pairs the work that was sent with the people on the roster. Where two could be meant, it does not guess."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from batch import Diagnostic, Message, Person, Roster, Sender, quote
from batch.engine import nearest
from batch_grader.classes import names
from batch_grader.classes.names import id_key, key
from batch_grader.classes.senders import Submission
from batch_grader.notices import notice

Keys = Callable[[str], Iterable[str]]


def _unaccented(keys: Keys) -> Keys:
    return lambda name: {each for spelt in names.spellings(name) for each in keys(spelt)}


# How a name on the roster and a name on a piece of work give the keys by which they meet, the surest rule first.
_RULES: Sequence[tuple[Keys, Keys]] = (
    (names.whole, names.whole),
    (names.orders, names.whole),
    (_unaccented(names.orders), _unaccented(names.whole)),
    (_unaccented(names.without_patronymic), _unaccented(names.whole)),
    (_unaccented(names.orders), _unaccented(names.without_patronymic)),
    (_unaccented(names.abbreviations), _unaccented(names.initialled)),
    (_unaccented(names.initialled), _unaccented(names.abbreviations)),
)
_SHORTEST_SURE_ID = 4  # a shorter one may be a row number, and the name of a group or a task
_MOST_HINTS = 20  # each takes a look at every absentee


class ClassList:
    """Looks people up by what a piece of work is called."""

    def __init__(self, roster: Roster) -> None:
        self.people, self.course = roster.people, roster.course
        self._by_id = self._index(lambda person: map(id_key, person.ids))
        self._by_login = self._index(lambda person: [(person.login or "").casefold()])
        self._by_team = self._index(lambda person: [key(person.team or "")])
        self._by_alias = self._index(lambda person: (k for alias in person.aliases for k in names.orders(alias)))
        self._by_mention = self._index(_whole_names_and_ids)
        self._by_name = [self._name_index(keys) for keys, _ in _RULES]

    def is_called(self, name: str) -> bool:
        """Whether this is the name, the id or the login of somebody, or the name of some team, and no more."""
        is_login = any(rest.casefold() in self._by_login for _, rest in _splits(name))
        is_id = len(name) >= _SHORTEST_SURE_ID and bool(self._with_id(name))
        return is_login or is_id or key(name) in self._by_team or any(self._named(name))

    def has(self, name: str) -> bool:
        """Whether a folder or a file of this name is somebody's."""
        return bool(self.people) and (self.is_called(name) or bool(self._mentioned(name)))

    def support(self, sender: Sender) -> int:
        """2 if somebody has this id and this name, and 1 if the id alone will do."""
        people = self._with_id(sender.id or "")
        return 2 if any(self.agrees(person, sender) for person in people) else int(bool(people) > sender.needs_name)

    def team(self, work: Submission, prefix: str) -> list[Person]:
        return self._by_team.get(key(work.name)) or self._by_team.get(key(work.name.removeprefix(prefix)), [])

    def fitting(self, work: Submission, prefix: str) -> tuple[int, list[Person]]:
        """The people whose work this could be by the surest rule that finds any, and that rule's place among all."""
        named = [*self._named(work.name), self._by_alias.get(key(work.name), []), self._mentioned(work.name)]
        named = [[each for each in people if not self._is_another(each, work)] for people in named]
        logins = (self._by_login.get(name.casefold()) for name in (work.name, work.name.removeprefix(prefix)))
        found = [next(filter(None, logins), []), self._numbered(work, next(filter(None, named[:-1]), [])), *named]
        rank, people = next(((rank, people) for rank, people in enumerate(found) if people), (0, []))
        return rank, [person for person in people if _is_same_group(person, work)] or people

    def agrees(self, person: Person, sender: Sender) -> bool:
        """Whether the sender bears this person's name, perhaps after a group's or a login, or bears none."""
        is_named = key(person.name) in key(sender.name) or any(person in each for each in self._named(sender.name))
        return is_named or sender.anonymous or not key(sender.name)

    def assignment_prefix(self, works: Iterable[Submission]) -> str:
        """What the course system put before each login: the start that leaves the most folders with one."""
        splits = (split for work in works for split in _splits(work.name))
        starts = Counter(
            start for start, rest in splits if rest.casefold() in self._by_login or key(rest) in self._by_team
        )
        return min(starts, key=lambda start: (-starts[start], len(start)), default="")

    def _named(self, name: str) -> list[list[Person]]:
        return [_found(index, keys(name)) for index, (_, keys) in zip(self._by_name, _RULES, strict=True)]

    def _mentioned(self, name: str) -> list[Person]:
        mentions = _unaccented(names.mentions)(name)
        numbers = (id_key(each) for each in mentions if len(each) >= _SHORTEST_SURE_ID)
        return _found(self._by_mention, {*mentions, *numbers})

    def _with_id(self, id: str) -> list[Person]:
        """Leading zeros count only where they tell people apart."""
        people = self._by_id.get(id_key(id), [])
        return [person for person in people if key(id) in map(key, person.ids)] or people

    def _numbered(self, work: Submission, named: Sequence[Person]) -> list[Person]:
        people = self._with_id(work.id or work.name)
        if work.sender.needs_name:
            return [person for person in people if self.agrees(person, work.sender)]
        if work.course and work.course == self.course and (own := [p for p in people if _has_id(p, work)]):
            return own
        # A number that several share is their group's. A name outweighs an id, which may be a mere row number.
        return people if len(people) == 1 and people[0] in (named or people) else []

    def _is_another(self, person: Person, work: Submission) -> bool:
        """Whether the course system itself tells these namesakes apart."""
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


def enrol(submissions: Sequence[Submission], listed: ClassList) -> list[Submission]:
    """The submissions under their roster names, with an empty one for each absentee, and a notice of every doubt."""
    owned, disputed = _claims(submissions, listed)
    owners = Counter(number for numbers in owned.values() for number in numbers)
    rivals = Counter(person for claimants in disputed.values() for person in claimants)
    # Of namesakes who all sent something, nobody is absent, though it is not known whose is which.
    present = {each for claimants in disputed.values() for each in claimants if rivals[each] >= len(claimants)}
    absent = [person for person in listed.people if person not in owned and person not in present]
    enrolled = []
    for person, numbers in owned.items():
        work = _as_listed(person, [submissions[number] for number in numbers], listed)
        enrolled.append(replace(work, team=submissions[numbers[0]].name) if owners[numbers[0]] > 1 else work)
    for count, number in enumerate(n for n in range(len(submissions)) if n not in owners):
        work, likely = submissions[number], absent if count < _MOST_HINTS else ()
        doubt = _disputed(work, disputed[number]) if number in disputed else _stranger(work, likely)
        enrolled.append(replace(work, notices=[*work.notices, doubt]))
    for person in absent:
        work = Submission(person.name, notices=[] if person in rivals else [_sent_nothing(person)])
        enrolled.append(_as_listed(person, [work], listed))
    return enrolled


def _claims(works: Sequence[Submission], listed: ClassList) -> tuple[dict[Person, list[int]], dict[int, list[Person]]]:
    """The numbers of each person's work; and the work that fits several people, or one whom other work fits too."""
    prefix = listed.assignment_prefix(works)
    claims: dict[Person, dict[int, tuple[int, bool]]] = defaultdict(dict)
    disputed = {}
    for number, work in enumerate(works):
        team = listed.team(work, prefix)
        rank, people = (0, team) if team else listed.fitting(work, prefix)
        if len(people) > 1 and not team:
            disputed[number] = people
            continue
        for person in people:
            claims[person][number] = rank, not _is_same_group(person, work)
    owned = {}
    for person, ranks in claims.items():
        # Loose files are parts of one piece of work, while two folders are two.
        folders = {number: rank for number, rank in ranks.items() if not works[number].is_loose}
        surest = min(folders.values(), default=None)
        best = [number for number, rank in folders.items() if rank == surest]
        if len(best) < 2:
            owned[person] = best + [number for number in ranks if number not in folders]
        disputed |= {number: [person] for number in ranks if number not in owned.get(person, ())}
    return owned, disputed


def _as_listed(person: Person, parts: Sequence[Submission], listed: ClassList) -> Submission:
    work, id = parts[0], next(iter(person.ids), None)
    is_renamed = work.course and _has_id(person, work) and not listed.agrees(person, work.sender)
    return replace(
        work,
        name=person.name,
        id=id if listed.course and id else work.id or id,
        late=work.late or (person.late and bool(work.uploads)),
        uploads=[upload for part in parts for upload in part.uploads],
        folders=[] if parts[1:] else work.folders,
        study_group=work.study_group or person.study_group,
        row=person.row,
        notices=[*work.notices, *([_other_name(person, work)] if is_renamed and id else [])],
    )


def _whole_names_and_ids(person: Person) -> set[str]:
    """A login is left out: `bruce-lee` is not the work of `lee`."""
    ids = {key(id) for id in person.ids if id != person.login and len(id) >= _SHORTEST_SURE_ID}
    ids |= {id_key(id) for id in ids if len(id_key(id)) >= _SHORTEST_SURE_ID}
    return {*ids, *(_unaccented(names.orders)(person.name) if person.name != person.login else ())}


def _has_id(person: Person, work: Submission) -> bool:
    """Whether the work bears the person's first id, which is the course system's own."""
    return bool(person.ids and work.id) and id_key(person.ids[0]) == id_key(work.id or "")


def _found(index: dict[str, list[Person]], keys: Iterable[str]) -> list[Person]:
    return list(dict.fromkeys(person for each in sorted(keys) for person in index.get(each, ())))


def _is_same_group(person: Person, work: Submission) -> bool:
    return bool(person.study_group) and key(person.study_group or "") == key(work.study_group or "")


def _splits(name: str) -> Iterator[tuple[str, str]]:
    """Each start that is empty or ends in a hyphen, with the rest."""
    ends = [0, *(place + 1 for place, char in enumerate(name) if char == "-")]
    return ((name[:end], name[end:]) for end in ends)


def _stranger(work: Submission, absent: Sequence[Person]) -> Diagnostic:
    close = nearest(work.name, (person.name for person in absent))
    hint = close and Message("if this is {name}, spell the two alike", name=quote(close))
    return notice("not-on-roster", Message("{name} sent work, but is not on the roster", name=quote(work.name)), hint)


def _disputed(work: Submission, people: Sequence[Person]) -> Diagnostic:
    name, listed = quote(work.name), ", ".join(quote(person.name) for person in people[:5])
    if len(people) > 1:
        message = Message("the work of {name} could be that of any of {people}", name=name, people=listed)
    else:
        message = Message("the work of {name} is not the only one that fits {person}", name=name, person=listed)
    hint = Message("it is graded under its own name; give it the full name or the id that the roster has")
    return notice("unclear-name", message, hint)


def _other_name(person: Person, work: Submission) -> Diagnostic:
    message = Message("the work of {name} has the id of {person}", name=quote(work.name), person=quote(person.name))
    return notice(
        "other-name", message, Message("if it is a team's, give the other members its score with --overrides")
    )


def _sent_nothing(person: Person) -> Diagnostic:
    return notice("sent-nothing", Message("{name} is on the roster, but matches no work", name=quote(person.name)))
