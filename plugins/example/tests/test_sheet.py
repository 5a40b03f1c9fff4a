from pathlib import Path

from batch_sheet import SHEET

from batch.testing import check_format, run_file

SAMPLE = Path(__file__).with_name("frame.csv")


def test_it_behaves_as_a_format_must():
    check_format(SHEET, [SAMPLE])


def test_a_bad_word_is_reported_at_its_line(tmp_path):
    path = tmp_path / "typo.csv"
    path.write_text(SAMPLE.read_text().replace("nut", "n?t"))
    assert [(each.code, each.line) for each in run_file(path).diagnostics] == [("bad-word", 6)]
