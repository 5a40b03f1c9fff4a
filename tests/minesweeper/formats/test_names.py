"""A name's code page is told from the name alone. These are common words and given names, and nobody's in full."""

import pytest

from batch_minesweeper.formats.names import decode_name

NAMES = {
    "gb18030": "雷,扫雷,王,小明,玩家甲,小婷,阿鑫,Tom王,王abc,玩家(player),掃雷高手,小喆,小华,小晨,小博",
    "cp1251": "Иван,иван,Юля,Пётр,Ольга,Игрок И.И.,ИгрокОдин,Игрок 77,Ігор,«Сапёр»,player Один",
    "cp1252": "José,Jürgen,Müßig,François,Gonçalves,Søren,Åsa,Conceição,Päivi,Zoë,ÉMILE,Hääkakku",
    "koi8-r": "Игрок,Иван",
    "cp866": "Игрок,Иван",
    "utf-8": "雷,Иван,José,«Сапёр»,Δίας,Łucja,player,💣,Иван José",
}


@pytest.mark.parametrize(("encoding", "name"), [(key, name) for key in NAMES for name in NAMES[key].split(",")])
def test_a_name_is_read_in_its_own_code_page(encoding, name):
    assert decode_name(name.encode(encoding)) == name


@pytest.mark.parametrize("name", ["Ян", "Ия", "Ян_1", "Ян (pro)", "ИВАН", "АННА", "ЮРА", "ОЛЕГ 77"])
def test_a_short_russian_name_is_not_read_as_chinese(name):
    assert decode_name(name.encode("cp1251")) == name


@pytest.mark.parametrize("name", ["李", "李_1", "赵雷", "周勇"])
def test_a_chinese_name_whose_bytes_spell_a_russian_word_stays_chinese(name):
    assert decode_name(name.encode("gb18030")) == name


@pytest.mark.parametrize(("name", "encoding"), [("Ли", "cp1251"), ("ЛЕВ", "cp1251"), ("Íñigo", "cp1252")])
def test_a_name_too_short_to_tell_is_read_as_told(name, encoding):
    assert decode_name(name.encode(encoding), encoding) == name


def test_the_told_encoding_settles_a_doubt():
    assert decode_name("Иван".encode("cp1251"), "cp1252") == "Èâàí"


def test_a_name_in_utf8_is_read_so_whatever_is_told():
    assert decode_name("Иван".encode(), "gbk") == "Иван"


def test_a_name_that_is_not_valid_in_the_told_encoding_is_guessed():
    assert decode_name("José".encode("cp1252"), "gbk") == "José"
