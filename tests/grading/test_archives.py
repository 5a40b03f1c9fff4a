"""Every sort of archive, whole and damaged."""

import gzip
import tarfile
import tempfile
import zipfile

import pytest

from batch import Malformed, UsageError, grade
from batch_grader.classes import archives
from batch_grader.classes.uploads import SizeBudget, Upload
from tests.grading import packing
from tests.grading.packing import SEVEN_ZIP, Copy, Link, rarred, tarred, zipped_with_links
from tests.helpers import FRAME_FILL, crossword_text, write, zipped

WORK = {"Задание/a.txt": FRAME_FILL}
PACKED = {
    "w.zip": zipped(WORK, zipfile.ZIP_STORED),
    "w.rar": rarred(WORK),
    "w.RAR": packing.rarred_4("Задание\\a.txt".encode("cp866"), FRAME_FILL.encode()),
    "w.7z": SEVEN_ZIP,
    "w.tar": tarred(WORK),
    "w.tgz": gzip.compress(tarred(WORK), 0),
    "w.TAR.BZ2": tarred(WORK, "bz2"),
    "w.tar.xz": tarred(WORK, "xz"),
}


@pytest.fixture
def unpack(tmp_path):
    """The files of an archive, or the codes of what is wrong with it. A file that does not open gives its code."""

    def read(budget, upload):
        try:
            return budget.read(upload).decode()
        except Malformed as error:
            return error.diagnostics[0].code

    def unpack(name, data, **limits):
        write(tmp_path, {name: data})
        budget = SizeBudget(**limits)
        files = {each.name: read(budget, each) for each in budget.unpacked([Upload((name,), disk=tmp_path / name)])}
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


def test_a_rar_4_that_lacks_its_last_block_is_reported(unpack):
    assert unpack("w.rar", PACKED["w.RAR"][:-7]) == ["bad-archive"]


def test_a_changed_byte_in_a_compressed_tar_spoils_it_all(unpack):
    assert unpack("w.tgz", PACKED["w.tgz"].replace(b"E#U", b"E#X")) == ["bad-archive"]


@pytest.mark.parametrize("name", ["w.zip", "w.rar", "w.RAR", "w.7z"])
def test_a_changed_byte_is_not_taken_for_the_students(unpack, name):
    assert unpack(name, PACKED[name].replace(b"E#U", b"E#X")) == {"w/Задание/a.txt": "bad-archive"}


def test_a_changed_byte_in_a_tars_header_does_not_end_it_early(unpack):
    assert unpack("w.tar", tarred({"a.txt": "x", "b.txt": "y"}).replace(b"b.txt", b"c.txt")) == ["bad-archive"]


@pytest.mark.parametrize("name", ["SOLID_RAR4", "SOLID_RAR5", "SOLID_7Z", "ZSTD_TAR"])
def test_compressed_archives_need_no_outside_program(unpack, monkeypatch, name):
    monkeypatch.setenv("PATH", "")
    assert unpack("w.rar", getattr(packing, name)) == dict.fromkeys(["w/a.txt", "w/b.txt"], FRAME_FILL * 20)


@pytest.mark.parametrize("folder", ["PK-12", "BZh91", "Rar!"])
def test_a_tar_may_begin_with_any_name(unpack, folder):
    assert unpack("w.tar", tarred({f"{folder}/a.txt": "x"})) == {f"w/{folder}/a.txt": "x"}


@pytest.mark.parametrize("pack", [tarred, rarred, zipped_with_links])
def test_links_are_followed_within_the_archive(unpack, pack):
    links = {
        "beside": (Link("ответы/a.txt"), "x"),
        "deep/up": (Link("../beside"), "x"),
        "folder": (Link("ответы"), "bad-archive"),
        "through": (Link("./folder/a.txt"), "x"),
        "lost": (Link("gone.txt"), "bad-archive"),
        "circle": (Link("circle"), "bad-archive"),
        "above": (Link("../a.txt"), "outside-folder"),
        "absolute": (Link("/ответы/a.txt"), "outside-folder"),
    }
    files = unpack("w.tar", pack({name: link for name, (link, _) in links.items()} | {"ответы/a.txt": "x"}))
    assert files == {f"w/{name}": read for name, (_, read) in links.items()} | {"w/ответы/a.txt": "x"}


@pytest.mark.parametrize("pack", [tarred, rarred])
def test_a_copy_has_the_content_of_its_original(unpack, pack):
    files = unpack("w.tar", pack({"one/a.txt": "x", "two/b.txt": Copy("one/a.txt"), "c.txt": Copy("gone.txt")}))
    assert files == {"w/one/a.txt": "x", "w/two/b.txt": "x", "w/c.txt": "bad-archive"}


def graded(tmp_path, archive):
    """Each student's verdict, or the code that explains it."""
    write(tmp_path, {"p/a.txt": crossword_text(), "class": archive})
    answers = {each.name: each.answers[0] for each in grade(tmp_path / "p", tmp_path / "class", jobs=1).students}
    return {name: each.diagnostics[0].code if each.diagnostics else each.verdict for name, each in answers.items()}


def test_in_a_classs_archive_a_link_stays_within_its_students_work(tmp_path):
    files = {
        "s1/a.txt": FRAME_FILL,
        "s2/a.txt": Link("../s1/a.txt"),
        "s3/a.txt": Link(".drafts/last"),
        "s3/.drafts/last": FRAME_FILL,
        "s4/a.txt": Copy("s1/a.txt"),  # the teacher's archiver found two files alike
    }
    assert graded(tmp_path, tarred(files)) == {
        "s1": "correct",
        "s2": "outside-folder",
        "s3": "correct",
        "s4": "correct",
    }


def test_a_damaged_member_of_a_classs_archive_holds_only_its_student(tmp_path):
    data = rarred({"s1/a.txt": FRAME_FILL, "s2/a.txt": FRAME_FILL}).replace(b"E#U", b"E#X", 1)
    assert graded(tmp_path, data) == {"s1": "bad-archive", "s2": "correct"}


def test_a_large_archive_is_read_from_the_disk(unpack, monkeypatch):
    monkeypatch.setattr(archives, "_KEPT_IN_MEMORY", 0)
    assert unpack("w.tar", PACKED["w.tar"]) == {"w/Задание/a.txt": FRAME_FILL}


def test_a_tars_header_may_not_fill_the_memory(unpack):
    header = tarfile.TarInfo("long name")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 1 << 32
    assert unpack("w.tar", header.tobuf() + bytes(3 << 20)) == ["too-large"]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (packing.LOCKED_RAR, "password"),
        (zipped({"a.txt": "x"}, zipfile.ZIP_LZMA), "cannot be opened here"),
        (gzip.compress(b"no tar"), "cannot be opened here"),
    ],
    ids=["password", "method", "no tar"],
)
def test_a_sound_archive_is_not_called_damaged(data, says):
    with pytest.raises(Malformed, match=says):
        archives.list_members(data, lambda name: False, 999, 9)[0].read()


def test_a_library_that_does_not_load_is_named(tmp_path, monkeypatch):
    write(tmp_path, {"broken/pybit7z.py": "raise ImportError"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "broken"))
    with pytest.raises(UsageError, match="this computer cannot open") as refusal:
        graded(tmp_path, SEVEN_ZIP)
    assert "pip install" in refusal.value.help


def test_a_scratch_disk_that_takes_nothing_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(Malformed, match="disk space"):
        archives.list_members(SEVEN_ZIP, lambda name: False, 999, 9)


@pytest.mark.parametrize("compression", ["gz", "xz"])
def test_unpacking_stops_at_the_limits(unpack, compression):
    data = tarred({"a": "x" * 50_000, "b": ""}, compression)
    assert unpack("w.tgz", data, room_left=40_000) == unpack("w.tgz", data, members_left=1) == ["too-large"]


def test_unpacking_stops_where_no_size_is_stated(unpack):
    assert unpack("w.tar.zst", packing.ZSTD_TAR, room_left=1000) == ["too-large"]


def test_an_archive_that_takes_too_long_is_given_up(unpack, monkeypatch):
    monkeypatch.setattr(archives, "_REPACK_SECONDS", 0)
    assert unpack("w.7z", SEVEN_ZIP) == ["bad-archive"]


def test_a_class_may_come_in_any_sort_of_archive(cli):
    cli.write(
        {"p/a.txt": "1 3\n___\nsun", "c.tar.gz": tarred({"s1/a.txt": "SUN", "s2.rar": rarred({"a.txt": "SUN"})}, "gz")}
    )
    cli("grade", "p", "c.tar.gz")
    assert cli.verdicts() == {"s1": "correct", "s2": "correct"}
