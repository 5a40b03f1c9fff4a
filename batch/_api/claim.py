"""Tells a line that says "this puzzle has no solution" from the lines that only sound like it.

The patterns are for text in lower case, with е for ё. They are compiled when they are first used.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise

_LONGEST_LINE = 500

_PUZZLE = (
    r"\b(?:cross ?word|puzzle|grid|board|pattern|template|task|problem|words"
    r"|крос+ворд|головоломк|сетк|шаблон|пол[ея]\b|задач|задани|слов(?:а|ами)?\b|услови)"
)
_SOLUTION = (
    r"(?:solutions?|answers?|fill(?:ing)?s?|arrangements?|placements?|combinations?|ways?|safe (?:move|cell)s?"
    r"|решени\w+|ответ\w*|вариант\w*|заполнени\w+|расстановк\w+|способ\w*|комбинаци\w+|безопасн\w+ \w+)\b"
)
_SOLVE = (
    r"\b(?:solv|fill|complet|buil[dt]|make|made|creat|construct|compos|generat|assembl|done|win\b|won\b"
    r"|состав|заполн|реш|постро|собра|созда|с?генер|с?формир|сдела|разгад|подобра"
    r"|выигра|пройти)"
)
_PLACE = r"\b(?:plac|fit|arrang|insert|разме[сщ]|расстав|располож|впис|встав|уложи)"  # said of one word, it is a step
_IMPOSSIBLE = r"\b(?:impos+ible|not possible|isn't possible|не ?возмож\w*|нельзя)\b"
_CANNOT = (
    rf"(?:{_IMPOSSIBLE}|\b(?:can ?not|can'?t|could ?not|couldn'?t|unable|not able|failed"
    r"|не ?(?:мо[жг]|смо[жг]|уда[ле]|получ[иа]|выш[ле]|выходит)\w*|нет возможности)\b)"
)
_NO_SOLUTION = (
    r"(?:\b(?:no|not (?:a|any)|hasn't|нету?|не (?:име|существ|найд|наш)\w+)|n[o']t (?:have|find))"
    rf" (?:\w+ ){{0,2}}{_SOLUTION}"
    rf"|\b{_SOLUTION} (?:\w+ ){{0,5}}"
    r"(?:not (?:been )?found|(?:not|doesn't|don't) exist"
    r"|нету?|не ?(?:был\w* )?(?:найд|существ|обнаруж|наш)\w+|отсутству\w+)\b"
    r"|\b(?:un(?:solvable|solved|fillable|winnable)|insoluble|(?:not|isn't) (?:solvable|solved|fillable)"
    r"|не ?(?:решаем\w*|разрешим\w*|реша[ею]тся|решен[ао]?|составляется|заполняется|собирается))\b"
    r"|\bкрос+ворд не (?:сходится|сошелся|складывается|сложился|получ\w+|выходит|вышел)\b"
    rf"|{_PUZZLE}\w* не (?:был\w* )?(?:составл|заполн|постро|собра)\w+"
    r"|\b(?:not enough|too few) words|\bwords (?:do not|don't) fit"
    r"|\b(?:недостаточно|не хватает|нет подходящих) слов\b|\bслов (?:недостаточно|не хватает)|\bслова не подходят"
    # Russian in Latin letters, from those who could not make the console show Cyrillic.
    r"|\bne ?vozmo[zj]h?\w+(?: sostav| zapoln| reshi| postro|$)|\bnet resheni|\bresheni\w+ (?:net|ne na[ijy]den|ne su)"
    r"|\b(?:ne udalos|nel'?z[yj]?a)'? (?:sostav|zapoln|reshi|postro)"
)
_NONE_COUNTED = (
    r"(?:\b0 (?:solutions|решений|вариантов)(?: found| найдено)?"
    r"|\b(?:solutions|решений|вариантов)(?: found| найдено)? ?[:=-]? ?0)[.!]?$"
)
_NONE_SHOWN = r"\b(?:solution|решение) ?[:=] ?(?:none|not found|не найдено|отсутствует)[.!]?$"
# Within a line these could be said of a file or a word, so they count only as the whole of it.
_GIVES_UP = r"(?:увы,? )?(?:not found|не (?:найдено|получилось|получается|удалось|вышло))[ .!:(]*"
# Such as `Failed placements: 3`, where the denial is only the name of what is counted.
_TALLY = r"(?:^|(?<=[.,;!:]))(?![^.,;!:]*(?:solution|решени|вариант))[^.,;!:]+[:=] ?(?:\d+|false)\.?$"
# What follows a claim may speak of other words and further tries without taking it back.
_ADVICE = r"(?:[,—-] (?:please )?(?:try|check|use|попробуй|проверь|измени|добавь|введи)(?:те)?| after trying all)\b.*"
# These verbs are as often said of an array or a window.
_MAKES_SOMETHING = r"\b(?:create|make|создать) (?!(?:it|one|this|его|из|с|по|with|from)\b)\w"
_FILLER = (
    r"\b(?:it|it's|this|that|is|was|the|sorry|unfortunately|alas|simply|just|so|answer|result|here"
    r"|это|так|такое|увы|к|сожалению|извините|просто|никак|ответ|результат|вывод|итог|\d+)\b|\W"
)
_OTHER_DEED = r"\bto [a-z]{2}|\w{2}(?:[аеиоуыя]ть|йти)(?:ся)?\b"
_PROMPT = r"\b(?:enter|input|type|choose|choice|select|введи|ввод|укажи|выбер|выбор|vvedi)"
_LABEL = (
    r"\b(?:file|name|size|rows?|words?|answer|result|output|solution|solved|solvable|move|n"
    r"|файл\w*|размер\w*|строк\w*|слов\w*|шаблон\w*|сетк\w+|ответ|результат|вывод|решение|ход)\b"
)

# A sentence with one of these speaks of a condition, of a step of the search, or of further solutions.
_NOT_OF_THE_WHOLE = (
    r"\b(?:if|whether|or|maybe|otherwise|more|other|another|further|else|unique|second|yet|not (?:imp|unsolv)\w+"
    r"|slot|branch|backtrack\w*|trying|(?:the|this|place|fit|insert) word"
    r"|если|ли|или|иначе|больше|более|друг\w+|еще|пока|единствен\w+|втор\w+|не невозможно"
    r"|слот\w*|ветк\w+|ветв\w+|откат\w*|возвра[тщ]\w*|пробу\w+|слово)\b|\?$"
)
# A line with one of these reports that the program itself is in trouble.
_TROUBLE = (
    rf"(?:{_CANNOT}|\berror|\bошибка)(?: to| при| while)? "
    r"(?:open|read|load|pars|writ|sav|alloc|откры|про?чит|прочес|счит|чтени|загру[зж]|запис|сохран|выдел|ввода)"
    r"|(?:creat|find|созда|найти)\w* (?:\w+ )?(?:file|файл)|no such file"
    r"|(?:file|файл)(?: [^ :]+){0,2} (?:not found|does not exist|не найден|не существует|не откры|пуст|is empty)"
    r"|\b(?:invalid|bad|wrong|incorrect|malformed|неверн\w+|некорректн\w+|неправильн\w+) "
    r"(?:input|size|format|data|file|char|ввод|размер|формат|данн|входн|файл|символ)"
    r"|\bsize is impos|\b(?:impossible|невозможн[ыо]\w+) (?:\w+ )?(?:size|размер)"
    r"|by zero|на ноль|на нуль|segmentation|core dumped|\bsig(?:nal|segv|abrt|fpe|kill)|exception|исключение|assert"
    r"|\werror\b|:\d+: (?:warning|error)|runtime error|what\(\)|panic"
    r"|overflow|memory|памят|recursion|time ?(?:out|limit)|timed out|отведенное"
)
_FRAME = r"\s{1,8}(?:at|в) [\w/<]\S*[.:(]"
# Most lines have no word of denial at all, and cost no more than this search.
_DENIAL = r"no|n't|cant|dnt|un|impos|insol|fail|few|ne|не|нет|отсут|0"


def has_claim(lines: Iterable[str], further: Collection[str] = ()) -> bool:
    """Whether one of the lines is a claim. `further` are whole lines that count too."""
    whole = {"no", "нет", "net", *map(_plain, further)}
    distinct = dict.fromkeys(line[-_LONGEST_LINE:] for line in _outside_tracebacks(lines))
    return any(_is_one_of(line, whole) or _says_so(line) for line in map(_plain, distinct) if line)


def _outside_tracebacks(lines: Iterable[str]) -> Iterator[str]:
    """Python's quotes the source, indented, and ends with the first line that is not.

    Other languages put the message right above the first frame, or right below the place of a panic.
    """
    is_inside = False
    for line, following in pairwise(chain(lines, [""])):
        if "Traceback (most" in line or line.startswith('  File "') or _is_panic(line):
            is_inside = True
        elif is_inside:
            is_inside = line.startswith(" ")
        elif not (following[:1].isspace() and re.match(_FRAME, following)):
            yield line


def _is_panic(line: str) -> bool:
    return " panicked at " in line and line.endswith(":")


def _plain(line: str) -> str:
    line = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])(?!Error)", " ", line)  # where it was printed right after a prompt
    return " ".join(line.lower().replace("ё", "е").replace("’", "'").replace("_", " ").split())


def _is_one_of(line: str, whole: Collection[str]) -> bool:
    """A bare "no" can answer any question, so it counts only alone, or after a prompt or a word like "Result"."""
    *before, last = re.split("[:>]", line)
    if line not in whole and last.strip() not in whole and last.strip(" .!") not in whole:
        return False
    label = before[-1] if before and line not in whole else ""
    if re.search(
        f"{_TROUBLE}|{_NOT_OF_THE_WHOLE}|unused|left|лишн|остал|неисп", re.sub(r"слово|\bor\b|или", "", label)
    ):
        return False
    return not re.search(r"[^\W\d]", label) or bool(re.search(f"{_PROMPT}|{_LABEL}", label))


def _says_so(line: str) -> bool:
    if line.startswith("unsolvable "):  # the first line of the product's own report, whatever the file is called
        return True
    if not re.search(_DENIAL, line) or re.search(_TROUBLE, line):
        return False
    if re.fullmatch(_GIVES_UP, line):
        return True
    if re.search(_NONE_SHOWN, line):
        return not re.search(_NOT_OF_THE_WHOLE, line)
    line = re.sub(f"{_TALLY}|{_ADVICE}", "", line)
    if re.search(r"(?:words|слова): \w", line):  # the spare words are named, which is no failure
        line = re.sub(rf"{_CANNOT}[^:.!]*(?:words|слова): (?!no\b|impos|не).*", "", line)
    sentences = (each.strip(" .!") for each in re.split(r"(?<=[.!?])|[;>]|:(?! ?0[.!]?$)", line))
    return any(_denies(each) for each in sentences if not re.search(_NOT_OF_THE_WHOLE, each))


def _denies(sentence: str) -> bool:
    if re.search(f"{_NO_SOLUTION}|{_NONE_COUNTED}", sentence):
        return True
    if re.search(_MAKES_SOMETHING, sentence) and not re.search(rf"{_PUZZLE}|\b{_SOLUTION}", sentence):
        return False
    places_all = re.search(_PLACE, sentence) and re.search(r"\b(?:words|all|слов|слова|все)\b", sentence)
    if re.search(_CANNOT, sentence) and (places_all or re.search(rf"{_SOLVE}|\b{_SOLUTION}", sentence)):
        return True
    rest, found = re.subn(_IMPOSSIBLE, "", sentence)
    if not found:
        return False
    if re.match(_PROMPT, sentence) and len(rest.split()) > 1 and re.search(f"{_IMPOSSIBLE}$", sentence):
        return True
    return not re.sub(_FILLER, "", rest) or (bool(re.search(_PUZZLE, rest)) and not re.search(_OTHER_DEED, rest))
