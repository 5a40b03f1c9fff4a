"""The teacher's own words, and the files that they name."""

import html

import pytest

from batch_grader.publishing.markdown import to_html
from tests.helpers import crossword, posix_only

GROUPS = [{"name": "secret", "match": "secret/*", "hidden": True}]


def published(cli, statement, *flags):
    cli.write({"in/a.json": crossword(), "in/secret/b.json": crossword(dictionary="../rare.dict")})
    cli.write({"in/rare.dict": "zigzag\n", "in/secret/notes.pdf": "x", "in/.env": "x", "outside.png": "x"})
    cli.write({"in/batch.yaml": {"statement": statement, "groups": GROUPS}})
    return cli("publish", "in", "--out", "kit", *flags)


def test_pictures_and_linked_files_go_along(cli):
    cli.write({"in/tests/рис 1.png": "picture", "in/notes.pdf": "notes"})
    links = "![a](<tests/рис 1.png>) [b][ref] [c](https://example.org/a.png) [d](#top) `[e](gone.pdf)`"
    done = published(cli, f"{links} ![f](tests\\рис%201.png)\n\n[ref]: ./notes.pdf#page=2")
    page = cli.read("kit/statement.html")
    assert page.count('src="files/tests/%D1%80%D0%B8%D1%81%201.png"') == 2
    assert [each for each in ("files/notes.pdf#page=2", "https://example.org/a.png", "#top") if each not in page] == []
    assert (cli.read("kit/files/tests/рис 1.png"), cli.read("kit/files/notes.pdf")) == ("picture", "notes")
    assert "notes.pdf" not in done.stderr.replace("secret/notes.pdf", "")
    published(cli, "No links.")
    assert not (cli.folder / "kit/files").exists()


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        *((each, "no such file") for each in ("gone.pdf", "secret")),
        *((each, "hidden") for each in ("secret/b.json", "x/../secret/notes.pdf", "rare.dict", "batch.yaml", ".env")),
        *((each, "outside") for each in ("../outside.png", "%2E%2E/outside.png", "/a.json", "C:/a.json")),
    ],
)
def test_a_file_that_cannot_be_handed_out_stops_the_publishing(cli, link, reason):
    done = published(cli, f"See [this]({link}).")
    assert (done.returncode, reason in done.stderr.partition("handed out:")[2].split("\n")[0]) == (2, True)
    assert not (cli.folder / "kit").exists()


@posix_only
@pytest.mark.parametrize("target", ["secret/notes.pdf", "../outside.png"])
def test_a_symbolic_link_is_judged_by_where_it_leads(cli, target):
    (cli.folder / "in").mkdir()
    (cli.folder / "in/figure.png").symlink_to(target)
    assert "cannot be handed out" in published(cli, "![](figure.png)").stderr


def test_one_students_variant_is_not_given_to_all(cli):
    cli.write({"in/one/a.json": crossword(), "in/two/a.json": crossword()})
    cli.write({"in/batch.yaml": {"statement": "[a](one/a.json)"}})
    assert "hidden from students" in cli("publish", "in", "--variants", "--out", "kit").stderr


@pytest.mark.parametrize(
    "formula",
    [
        "$a_1*a_2 + a_3*a_4$",
        r"$\{x\} \\ [a](b) <i> &lt; \$ _y_$",
        "$$a*b*c$$",
        "$$\na*b*c\n- d\n=\n\n# e\n$$",
    ],
)
def test_a_formula_stays_as_it_is_written(formula):
    page = to_html(f"*Let*\n{formula}\nbe **so**.")
    assert html.escape(formula) in page
    assert ("<em>Let</em>" in page, "<strong>so</strong>" in page) == (True, True)


def test_a_lone_dollar_sign_begins_no_formula():
    assert to_html("$5 for *it*, or `$x`") == "<p>$5 for <em>it</em>, or <code>$x</code></p>\n"
