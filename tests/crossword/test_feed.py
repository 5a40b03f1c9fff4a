import pytest

from batch import Malformed
from batch_crossword.plugin import batch_feed
from tests.helpers import FRAME, crossword
from tests.hooks import job_of


def fed(document, format="yaml", text="", files=None, style=None, **options):
    return batch_feed(job_of(document, files, **options), style or {})


def test_a_text_file_is_given_in_the_one_form_however_it_is_typed():
    text = "3\n_ _ _\n_ # _\n_ _ _\n\nSun\nsea\nnut\nart\n"
    assert fed(crossword(), "text", text).text == "3\n___\n_#_\n___\nsun\nsea\nnut\nart\n"


def test_the_last_word_of_a_text_file_gets_its_line_end():
    assert fed(crossword(grid="___", words=["sun"]), "text", "1 3\n___\nsun").text == "1 3\n___\nsun\n"


def test_a_document_is_written_in_the_text_format_and_without_its_title():
    assert fed(crossword(title="Week 1")).text == "3\n___\n_#_\n___\nsun\nsea\nnut\nart\n"


def test_the_dialog_has_the_number_of_words():
    feed = fed(crossword(), "text", "anything")
    assert feed.dialog.format_map(feed.parts) == "3\n___\n_#_\n___\n4\nsun\nsea\nnut\nart\n"


def test_given_letters_and_words_come_in_one_spelling():
    assert fed(crossword(grid="Ё..", words=["Ёл-ка", "ёж", "ёж"], fold={"Ё": "Е"})).text == "1 3\nе__\nелка\nеж\nеж\n"


def test_words_that_were_typed_in_capitals_stay_so():
    assert fed(crossword(grid="s__", words=["SUN"])).text == "1 3\nS__\nSUN\n"


def test_the_words_of_a_dictionary_follow_without_their_scores():
    document = crossword(grid="___", words=["sun"], dictionary="w.dict")
    assert fed(document, files={"w.dict": "sea;50\nnut;60\n"}).text == "1 3\n___\nsun\nsea\nnut\n"


def test_a_text_file_with_no_words_gets_those_of_the_dictionary():
    document = {"kind": "crossword", "grid": FRAME}
    feed = fed(document, "text", "3\n___\n_#_\n___\n", {"w": "sea\n"}, dictionary="w", dictionaries=("w",))
    assert feed.text == "3\n___\n_#_\n___\nsea\n"


def test_the_courses_own_signs_are_given():
    assert fed(crossword(grid="00X", words=["ox"]), block="X", free="0").text == "1 3\n00X\nox\n"


def test_a_usual_sign_that_the_course_has_taken_gets_a_stand_in():
    assert fed(crossword(grid=".._"), block="_").parts["grid"] == ".._"
    assert fed(crossword(grid="##X", block="X"), free="#").parts["grid"] == "##*"


def test_the_dots_of_a_text_file_are_only_a_style_to_try():
    feed = fed(crossword(grid=["..#"], words=["ox"]), "text")
    assert feed.parts["grid"] == "__#"
    assert {"block": "#", "free": "."} in feed.styles


def test_the_parts_are_written_in_the_style():
    parts = fed(crossword(grid=["s_#"]), style={"block": "-1", "free": "0", "cells": " ", "words": ";"}).parts
    assert parts == {
        "size": "1 3",
        "rows": "1",
        "cols": "3",
        "grid": "s 0 -1",
        "count": "4",
        "words": "sun;sea;nut;art",
    }


def test_a_letter_is_given_with_its_marks():
    assert fed(crossword(grid="___", words=["ко\u0301т"])).text == "1 3\n___\nко\u0301т\n"


def test_a_barred_grid_is_refused_since_no_program_could_know_its_bars():
    with pytest.raises(Malformed, match="no bars"):
        fed(crossword(bars={"right": [[1, 1]]}))


def test_a_theme_that_a_program_could_leave_out_unawares_is_refused():
    with pytest.raises(Malformed, match="theme"):
        fed(crossword(theme=["cat"]))
    assert "cat" in fed(crossword(grid=["CAT", "_#_", "___"], theme=["cat"])).text
    assert "sun" in fed(crossword(theme=["sun"])).text
