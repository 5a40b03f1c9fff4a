"""What a program prints is read in the encoding that each part of it is in."""

import pytest

from batch_grader.text import readable, readings


@pytest.mark.parametrize("encoding", ["cp866", "windows-1251", "koi8-r", "utf-8"])
@pytest.mark.parametrize("text", ["Решения нет", "невозможно", "кот\nи#и\nтур", "чай", "ЛЁД", "ёж #", "е#а"])
def test_the_true_text_is_among_the_readings_however_short(text, encoding):
    assert text in readings(text.encode(encoding))


def test_russian_in_utf8_has_no_other_reading():
    assert list(readings("Решения нет".encode())) == ["Решения нет"]


@pytest.mark.parametrize("encoding", ["cp866", "windows-1251"])
def test_prompts_in_utf8_stay_readable_beside_other_data(encoding):
    assert (
        readable("Введите слова: ".encode() + "дорога солнце\r\n".encode(encoding)) == "Введите слова: дорога солнце\n"
    )
