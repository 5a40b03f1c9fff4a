"""Every sort of archive, whole and damaged."""

import gzip
import zipfile

import pytest

from batch_grader.classes import archives
from batch_grader.classes.uploads import SizeBudget, Upload
from tests.grading.packing import SEVEN_ZIP, rarred, tarred
from tests.helpers import FRAME_FILL, write, zipped

WORK = {"Задание/a.txt": FRAME_FILL}
PACKED = {
    "w.zip": zipped(WORK, zipfile.ZIP_STORED),
    "w.rar": rarred(WORK),
    "w.7z": SEVEN_ZIP,
    "w.tar": tarred(WORK),
    "w.tgz": gzip.compress(tarred(WORK), 0),
    "w.TAR.BZ2": tarred(WORK, "bz2"),
    "w.tar.xz": tarred(WORK, "xz"),
}


@pytest.fixture
def unpack(tmp_path):
    """The files of an archive, or the codes of what is wrong with it."""

    def unpack(name, data, **limits):
        write(tmp_path, {name: data})
        budget = SizeBudget(**limits)
        files = {
            each.name: budget.read(each).decode() for each in budget.unpacked([Upload((name,), disk=tmp_path / name)])
        }
        return [each.code for each in budget.problems] or files

    return unpack


@pytest.mark.parametrize("name", PACKED)
def test_each_sort_is_a_folder_of_its_name_in_any_locale(unpack, monkeypatch, name):
    monkeypatch.setenv("LC_ALL", "C")
    assert unpack(name, PACKED[name]) == {"w/Задание/a.txt": FRAME_FILL}


@pytest.mark.parametrize(("name", "real"), [("w.zip", "w.rar"), ("w.rar", "w.zip")])
def test_the_content_decides_the_sort(unpack, name, real):
    assert unpack(name, PACKED[real]) == {"w/Задание/a.txt": FRAME_FILL}


def test_archives_of_different_sorts_may_be_nested(unpack):
    assert list(unpack("a.rar", rarred({"b.zip": zipped({"c.7z": SEVEN_ZIP})}))) == ["a/b/c/Задание/a.txt"]


@pytest.mark.parametrize("encoding", ["cp866", "cp1251"])
def test_a_tar_from_windows_keeps_its_russian_names(unpack, encoding):
    assert list(unpack("w.tar", tarred(WORK, encoding=encoding))) == ["w/Задание/a.txt"]


@pytest.mark.parametrize("name", PACKED)
def test_an_archive_that_is_cut_short_is_reported(unpack, name):
    assert unpack(name, PACKED[name][:60]) == ["bad-archive"]


@pytest.mark.parametrize(("pack", "size"), [(rarred, 50), (tarred, 1024)])
def test_an_archive_that_is_cut_between_two_members_is_reported(unpack, pack, size):
    assert unpack("w.rar", pack({"a.txt": "x" * 9, "b.txt": "y"})[:size]) == ["bad-archive"]


@pytest.mark.parametrize("name", ["w.7z", "w.tgz"])
def test_a_changed_byte_is_not_taken_for_the_students(unpack, name):
    assert unpack(name, PACKED[name].replace(b"E#U", b"E#X")) == ["bad-archive"]


@pytest.mark.parametrize("compression", ["gz", "xz"])
def test_unpacking_stops_at_the_limits(unpack, compression):
    data = tarred({"a": "x" * 50_000, "b": ""}, compression)
    assert unpack("w.tgz", data, room_left=40_000) == unpack("w.tgz", data, members_left=1) == ["too-large"]


def test_an_archive_that_takes_too_long_is_given_up(unpack, monkeypatch):
    monkeypatch.setattr(archives, "_REPACK_SECONDS", 0)
    assert unpack("w.7z", SEVEN_ZIP) == ["bad-archive"]


def test_a_class_may_come_in_any_sort_of_archive(cli):
    cli.write(
        {"p/a.txt": "1 3\n___\nsun", "c.tar.gz": tarred({"s1/a.txt": "SUN", "s2.rar": rarred({"a.txt": "SUN"})}, "gz")}
    )
    cli("grade", "p", "c.tar.gz")
    assert cli.verdicts() == {"s1": "correct", "s2": "correct"}
