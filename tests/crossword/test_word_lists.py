from itertools import permutations
from random import Random

import pytest

from batch import Malformed, Source
from batch_crossword import dictionary, listed, words
from tests.helpers import codes, crossword, write


@pytest.fixture
def read(tmp_path):
    def read(*texts, **selection):
        sources = [Source(tmp_path / "w.dict", text.encode()) for text in texts]
        found, warnings = dictionary.read_lists(sources, words.Alphabet(), dictionary.Selection(**selection))
        return found, [warning.message for warning in warnings]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "sun;2.5\nice age;7\n",
        "sun\t2,5\tnoun\nice age\t7\n",
        "sun,2.5\nice age, 7\n",
        'word,score\n"sun","2.5"\n"ice age",7,\n',
        "Слово;Оценка\nsun;2,5\nice age;7\n",
        "sun   2,5\nice age 7\n",
        "sun 25e-1\nice age 7\n",
        "sep=,\nword,score\nsun,2.5\nice age,7\n",
        "word score\nsun 2.5\nice age 7\n",
        "# mine\n; old\n// older\nword;score\nsun;2.5 # fine\n\nice age;7\n",
    ],
)
def test_a_score_is_read_however_it_is_set_apart(read, text):
    found, complaints = read(text)
    assert found.scores == {"SUN": 2.5, "ICEAGE": 7}
    assert complaints == []


@pytest.mark.parametrize(
    "text",
    [
        "2\nsun/MS\nsea\n",
        "90\n\tA licence\nsun/1,2 po:noun\nsea st:sea\n",
        "sun/M\nsea\n",
        "2\nsun\nsea\n",
        "sun;sea\n",
        '["sun", "sea"]\n',
        '[\n  "sun",\n  "sea"\n]\n',
    ],
)
def test_what_is_around_the_words_is_passed_over(read, text):
    found, complaints = read(text)
    assert list(found.counts) == ["SUN", "SEA"]
    assert complaints == []


def lines(form):
    rows = [("sun", 50), ("sea", 40), ("nut", 40)]
    return "".join(form.format(rank=at, word=word, score=score) + "\n" for at, (word, score) in enumerate(rows, 1))


@pytest.mark.parametrize(
    "text",
    [
        lines("{word}|{score}"),
        lines("{word}: {score}"),
        lines("{word} {score} {rank}"),
        lines("{word};{score};A clue: one, two"),
        lines("{word}\t{score}\tA clue; another"),
        lines("    {score} {word}"),
        "score,word\n" + lines("{score}.0,{word}"),
        lines("{rank}\t{word}\t{score}"),
        "id,word,count\n" + lines("{rank},{word},{score}"),
        "Lemma\tPoS\tFreq(ipm)\n" + lines("{word}\tnoun\t{score}"),
        "{\n" + lines('  "{word}": {score},') + "}\n",
    ],
)
def test_the_word_and_its_score_are_found_among_the_columns(read, text):
    found, complaints = read(text)
    assert found.scores == {"SUN": 50, "SEA": 40, "NUT": 40}
    assert complaints == []


def test_the_numbers_of_the_lines_are_no_scores(read):
    found, _ = read(lines("{rank}. {word}"))
    assert list(found.counts) == ["SUN", "SEA", "NUT"]
    assert found.scores == {}


CLUES = {
    "sun": "Our own star",
    "sea": "Salt water; it is wide, and deep",
    "nut": 'The #1 "snack" - and/or a bolt: fits',
}
CLUED = {word.upper(): clue for word, clue in CLUES.items()}


def clued(form):
    return "".join(
        form.format(word=word, clue=clue, quoted=clue.replace('"', '""')) + "\n" for word, clue in CLUES.items()
    )


@pytest.mark.parametrize(
    "text",
    [
        *(
            clued(f"{{word}}{sign}{{clue}}")
            for sign in (";", "; ", "\t", ": ", " - ", " – ", " — ", "—", "- ", " -", "|")
        ),
        clued("{word};50;{clue}"),
        clued("{word};{clue};50"),
        clued("{word}\tnoun\t{clue}"),
        clued("- {word} - {clue}"),
        "My list\n\nword,clue,week\n" + clued('{word},"{quoted}",1'),
        clued("{word} - {clue}").replace(" ", "\xa0"),
        clued('{word};"{quoted}";50').replace("Our own", "Our\nown"),
        "word,clue\n" + clued('{word},"{quoted}"'),
        "Термин;Определение\n" + clued('"{word}";"{quoted}"'),
        "1. sun - {sun}\n2. sea – {sea}\n3. nut — {nut}\n".format(**CLUES),
        "sun;{sun}\nsea - {sea}\nnut\t{nut}\n".format(**CLUES),
    ],
)
def test_a_clue_is_read_whole_however_it_is_set_apart(read, text):
    found, complaints = read(text)
    assert (list(found.counts), found.clues, complaints) == (list(CLUED), CLUED, [])


@pytest.mark.parametrize("sign", [";", "\t", " - "])
@pytest.mark.parametrize("others", ["", "sea\n" * 9, "sea;50\n" * 9])
def test_one_word_may_have_a_clue_where_no_other_has(read, sign, others):
    found, complaints = read(f"{others}ice age{sign}A long, cold time\n")
    assert (found.clues, complaints) == ({"ICEAGE": "A long, cold time"}, [])


def test_a_word_that_could_name_a_column_is_no_header_beside_its_clue(read):
    assert list(read("term;A part of the year\nsun;Our own star\n")[0].counts) == ["TERM", "SUN"]
    assert list(read("кот;cat\nслово;word\nдом;house\n")[0].counts) == ["КОТ", "СЛОВО", "ДОМ"]


def test_the_clues_may_come_first(read):
    found, _ = read("clue;word\nOur own star;sun\nWhat a painter makes;art\n")
    assert found.clues == {"SUN": "Our own star", "ART": "What a painter makes"}


@pytest.mark.parametrize("sign", [",", ", ", "|", ":", "—", "\t", " "])
def test_a_slash_in_a_clue_is_no_flag(read, sign):
    clues = {"STAR": "Sun/moon or idol", "SEA": "Salt and/or water", "NUT": "Half/part of a pair"}
    assert read("".join(f"{word}{sign}{clue}\n" for word, clue in clues.items()))[0].clues == clues


@pytest.mark.parametrize("sign", [",", "\t", " - "])
def test_a_slash_in_one_word_cuts_no_other_line(read, sign):
    found, complaints = read(f"AC/DC{sign}A band\nsea{sign}Salt and/or water\nnut{sign}1/2 of a pair\n")
    assert (found.clues, len(complaints)) == ({"SEA": "Salt and/or water", "NUT": "1/2 of a pair"}, 1)


@pytest.mark.parametrize("sign", [",", ";", "\t", "|"])
@pytest.mark.parametrize("order", list(permutations(range(4))), ids=str)
def test_a_header_is_followed_in_any_order(read, sign, order):
    rows = [
        ("Word", "Score", "Clue", "Length"),
        ("sun", "50", "Star", "3"),
        ("ice age", "40", f"Long{sign} cold", "6"),
        ("sea", "45", '"#1, for\na sailor"', "3"),
        ("nut", "30", "#2 of two", "3"),
        ("art", "20", "", "3"),
    ]
    found, complaints = read("My list\n" + "".join(sign.join(row[at] for at in order) + "\n" for row in rows))
    assert found.scores == {"SUN": 50, "ICEAGE": 40, "SEA": 45, "NUT": 30, "ART": 20}
    assert found.clues == {
        "SUN": "Star",
        "ICEAGE": f"Long{sign} cold",
        "SEA": "#1, for a sailor",
        "NUT": "#2 of two",
    }
    assert complaints == []


def test_a_header_may_be_russian(read):
    found, _ = read("Вопрос;Баллы;Ответ\nСветило;50;солнце\n")
    assert (found.scores, found.clues) == ({"СОЛНЦЕ": 50}, {"СОЛНЦЕ": "Светило"})


def test_a_rare_comma_starts_no_clue(read):
    found, complaints = read("sea\n" * 9 + "Ready, set and go\n")
    assert (list(found.counts), len(complaints)) == (["SEA"], 1)


def test_a_clue_may_be_one_word_but_a_part_of_speech_is_none(read):
    assert read("кот;cat\nдом;house\n")[0].clues == {"КОТ": "cat", "ДОМ": "house"}
    assert read(lines("{word}\tnoun\t{score}"))[0].clues == {}


def test_several_words_on_each_line_are_no_clues(read):
    assert read("sun;sea;nut\nart;cat;cow\n")[1] == ['only the first column of "w.dict" is read']


@pytest.mark.parametrize(
    "text", [clued("{word} {clue}"), clued("{word} {clue}").lower(), "sun Star\nsea Brine\nnut Seed\n"]
)
def test_a_word_and_a_sentence_are_not_one_long_word(read, text):
    found, complaints = read(text)
    assert (list(found.counts), list(found.clues), len(complaints)) == (list(CLUED), list(CLUED), 1)


@pytest.mark.parametrize(
    "text",
    ["ice age\nhot dog\n", "New York City\nSalt Lake City\n", "a lot of;\nup to you;\n", "a lot of,5\nup to you,7\n"],
)
def test_phrases_stay_whole(read, text):
    found, complaints = read(text)
    assert (min(map(len, found.counts)) >= 6, found.clues, complaints) == (True, {}, [])


def test_a_rare_line_with_text_for_a_score_is_unusable(read):
    assert "MOON" not in read(lines("{word};{score}") + "moon;high\n")[0].counts


def test_a_number_that_begins_a_rare_line_is_part_of_its_word(read):
    assert "7UP" in read("sun\n" * 20 + "7 Up\n" * 3)[0].counts


def test_a_number_that_ends_a_rare_line_is_part_of_its_word(read):
    assert "ROUTE66" in read("sun\n" * 20 + "Route 66\n")[0].counts


def test_a_first_number_that_is_no_count_is_a_word(read):
    assert "1984" in read("1984\nsun\n")[0].counts


def test_a_rare_slash_is_no_flag(read):
    assert "AC" not in read("sun\n" * 20 + "AC/DC\n")[0].counts


def test_the_later_score_holds(read):
    assert read("sun;90\nsea;5\n", "sun;10\nsea\n")[0].scores == {"SUN": 10, "SEA": 5}


def test_the_least_score_is_applied_to_the_score_that_holds(read):
    found, _ = read("sun;90\nsea;5\nnut;30\nart\n", "sun;10\nsea;50\n", min_score=30)
    assert list(found.counts) == ["SEA", "NUT", "ART"]


@pytest.mark.parametrize(("flag", "status"), [("words", "solved"), ("dictionary", "unsolvable")])
def test_only_the_words_flag_counts_a_word_twice(run, tmp_path, flag, status):
    write(tmp_path, {"w.dict": "ab\nab\n"})
    assert run("a.txt", "__#__\n", **{flag: tmp_path / "w.dict"}).status == status


def test_a_spare_word_of_the_words_flag_is_left_over(run, tmp_path):
    write(tmp_path, {"w.dict": "ab\nabc\n"})
    assert codes(run("a.txt", "__\n", words=tmp_path / "w.dict", use_all_words=True)) == ["words-left-over"]


def test_a_long_dictionary_keeps_only_the_lengths_that_are_needed(read, monkeypatch):
    monkeypatch.setattr(dictionary, "LONG_LIST", 2)
    assert list(read("sun;1\nmoon;2\nsea\n", lengths=frozenset([4]))[0].counts) == ["MOON"]


def test_a_line_keeps_its_number_in_a_list_that_is_read_in_pieces(read, monkeypatch):
    monkeypatch.setattr(words, "_STRETCH", 5)
    assert read("sun\n\n" * 10 + "c++\n")[1][0].endswith("line 21")


@pytest.mark.parametrize("own", [["ab"] * 5, "ab\n" * 5])
def test_too_many_words_are_refused(run, monkeypatch, own):
    monkeypatch.setattr(listed, "MAX_WORDS", 4)
    assert codes(run("a.json", crossword(grid="__", words=own))) == ["too-large"]


def test_blank_lines_do_not_count_as_words(run, monkeypatch):
    monkeypatch.setattr(listed, "MAX_WORDS", 4)
    assert run("a.json", crossword(grid="__", words="ab\n\n" * 4)).status == "solved"


def test_a_bad_word_keeps_its_place_in_a_list_that_is_read_in_pieces(run, monkeypatch):
    monkeypatch.setattr(words, "_STRETCH", 5)
    assert [each.line for each in run("a.txt", "__\n" + "ab\n" * 9 + "a?\n").diagnostics] == [11]


def test_a_spreadsheets_empty_row_is_no_unusable_line(run, tmp_path):
    (tmp_path / "terms.csv").write_text("Term,Definition\nsun,Our own star\n,\nsea,Salt water\n")
    result = run("a.json", {"kind": "crossword", "grid": ["___"], "dictionary": "terms.csv"})
    assert (result.status, [each.code for each in result.diagnostics]) == ("solved", [])


@pytest.mark.parametrize("seed", range(20))
def test_runs_of_scored_lines_are_read_as_they_are_one_by_one(read, monkeypatch, seed):
    random = Random(seed)
    sign = random.choice(";\t")
    odd = [
        "",
        "# a remark",
        "c++;50",
        "{word}",
        "{word};7.5",
        "{word};-5",
        "{word};50;A clue of its own",
        "{word};high",
    ]

    def line():
        form = random.choice(odd) if random.random() < 0.05 else "{word};{score}"
        word = random.choice(["", "a "]) + "".join(random.choices("abЁß", k=random.randint(2, 4)))
        return form.replace(";", sign).format(word=word, score=random.randrange(100))

    def reading():
        dictionary._parse.cache_clear()
        found, complaints = read(*texts, min_score=50, repeats=seed % 3 == 0)
        return list(found.counts.items()), found.scores, found.clues, complaints

    texts = [f"word{sign}score\n" + "\n".join(line() for _ in range(200)) for _ in range(1 + seed % 2)]
    monkeypatch.setattr(words, "_STRETCH", 500)
    in_bulk = reading()
    monkeypatch.setattr(dictionary, "_SCORED_LINES", "(?!)")
    assert reading() == in_bulk


def test_a_low_score_drops_a_word_unless_another_line_raises_it(read):
    found, _ = read("sun;5\nsea;5\nnut;60\nsea\nsun;70\nnut;5\n" * 3, min_score=50)
    assert (list(found.counts), found.scores) == (["SUN", "NUT"], {"SUN": 70, "NUT": 60})


@pytest.mark.parametrize(
    "text", ["My list\nsun\nsea\nnut\n", "My list\nsun;5\nsea;6\nnut;7\n", "My list\nMay\nsun;5\nsea;6\nnut;7\n"]
)
def test_a_title_with_no_header_under_it_is_named(read, text):
    assert read(text)[1] == ['"w.dict" begins with "My list", which looks like a title']
    assert "MYLIST" not in read(f"# {text}")[0].counts


@pytest.mark.parametrize("text", ["ice age\nsun\nred sea\nnut\n", "art\nsun;5\nsea\nnut;7\n", "art\nsun\nsea\nnut\n"])
def test_a_first_line_that_is_like_a_later_one_is_no_title(read, text):
    assert read(text)[1] == []


@pytest.mark.parametrize("text", ["word,score,clue\n", "Слово;Оценка"])
def test_a_header_alone_has_no_words(read, text):
    with pytest.raises(Malformed, match="no usable word"):
        read(text)


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_spaces_may_part_the_thousands_of_a_score(read, space):
    found, complaints = read(f"sun;50\nsea;1{space}200,5\nnut;7\n")
    assert (found.scores["SEA"], found.clues, complaints) == (1200.5, {}, [])


@pytest.mark.parametrize("sign", ",.")
def test_a_score_that_may_be_in_thousands_is_named(read, sign):
    (warning,) = read(f"sun;50\nsea;1{sign}200\n")[1]
    assert f'"sea;1{sign}200" is read as a fraction' in warning
    assert read(f"sun;5{sign}125\nsea;1{sign}200\n")[1] == []
