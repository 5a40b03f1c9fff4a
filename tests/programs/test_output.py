"""What a program prints is read in the encoding that each part of it is in."""

import pytest

from batch._programs.encodings import readable


@pytest.mark.parametrize("encoding", ["cp866", "windows-1251", "utf-8"])
@pytest.mark.parametrize("text", ["Решения нет", "Невозможно", "невозможно", "Не удалось составить кроссворд"])
def test_a_remark_may_be_in_another_encoding_than_the_grid(text, encoding):
    assert readable(f"{text}\n".encode(encoding) + "кот\n".encode("windows-1251")) == f"{text}\nкот\n"


@pytest.mark.parametrize("text", ["«еда»", "ёж #", "е#а", "Ёж — да…"])
def test_signs_of_windows_1251_are_not_taken_for_cp866(text):
    assert readable(text.encode("windows-1251")) == text
