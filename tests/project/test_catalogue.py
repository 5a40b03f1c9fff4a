"""Every sentence for a person has its Russian."""

import pickle
import re
import string

import pytest

import catalogue
from batch import Diagnostic, Malformed, Message, localise
from batch._api.message import speaking


@pytest.fixture(scope="module")
def sentences():
    return list(catalogue.sentences())


@pytest.fixture(scope="module")
def russian():
    entries = catalogue.translations()
    return {(each.msgid, each.msgid_plural): list(each.msgstr_plural.values()) or [each.msgstr] for each in entries}


def placeholders(template):
    names = {name for _, name, _, _ in string.Formatter().parse(template) if name}
    return names | set(re.findall(r"%(?:\(\w+\))?[sr]", template))


def test_every_sentence_is_translated(sentences, russian):
    assert [each.template for each in sentences if (each.template, each.plural) not in russian] == []


def test_no_translation_is_left_over(sentences, russian):
    assert russian.keys() - {(each.template, each.plural) for each in sentences} == set()


def test_a_translation_has_the_placeholders_of_its_sentence(sentences, russian):
    differing = [
        form
        for each in sentences
        for form in russian.get((each.template, each.plural), ())
        if placeholders(form) != placeholders(each.plural or each.template) and each.values != frozenset()
    ]
    assert differing == []


def test_a_sentence_is_given_the_values_that_it_names(sentences):
    given = [each for each in sentences if each.values]
    assert [each for each in given if placeholders(each.plural or each.template) - each.values] == []


def test_a_sentence_with_no_values_keeps_its_braces_and_percent_signs(sentences, russian):
    def marks(text):
        return sorted(re.findall(r"\{[a-z_]+\}|%(?:\(\w+\))?[sr]", text))

    plain = [each.template for each in sentences if each.values == frozenset()]
    assert [text for text in plain for form in russian.get((text, ""), ()) if marks(form) != marks(text)] == []


@pytest.mark.parametrize(
    ("count", "russian"), [(1, "1 файл"), (3, "3 файла"), (11, "11 файлов"), (21, "21 файл"), (1000, "1 000 файлов")]
)
def test_russian_has_three_plurals(count, russian):
    with speaking("ru"):
        assert localise(Message.counted("{count:,} file", "{count:,} files", count)) == russian


def test_a_message_is_its_english_text():
    assert Message("row {row} is {what}", row=2, what="{empty}") == "row 2 is {empty}"


@pytest.mark.parametrize(
    "carry",
    [
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: str(Malformed(message)),
        lambda message: Diagnostic(code="x", message=message).message,
        lambda message: Message.joined(", ", [message]),
    ],
)
def test_a_message_can_be_translated_after_it_was_passed_on(carry):
    carried = carry(Message("did you mean {choice}?", choice="a\x1b"))
    with speaking("ru"):
        assert localise(carried).startswith("возможно")


def test_the_sentences_of_a_plugin_pass_through():
    with speaking("ru"):
        assert localise("did you mean {choice}?") == "did you mean {choice}?"
