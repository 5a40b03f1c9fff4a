import pytest

TYPED = "3\n___\n_#_\na__\n4\nsun\nsea\nnut\nart\n"


@pytest.mark.parametrize("name", ["a.txt", "a.yaml", "a.json"])
def test_a_typed_puzzle_is_saved_and_solved(cli, name):
    done = cli("new", name, stdin=TYPED)
    assert (done.returncode, "SUN\nE#U\nART\n" in done.stdout) == (0, True)
    assert cli("run", name).returncode == 0


def test_each_bad_line_is_explained_and_asked_again(cli):
    done = cli("new", "a.txt", stdin="many\n999\n2 3\n__\n_*_\n___\n.##\n_##\nno\n2\nc++\nsun\nso\n")
    assert done.returncode == 0
    assert done.stdout.count("Try again") == 7
    assert cli.read("a.txt") == "2 3\n___\n_##\nsun\nso\n"


def test_a_puzzle_with_no_fill_is_saved_with_the_reason(cli):
    done = cli("new", "a.txt", stdin=TYPED.replace("art", "arts"))
    assert (done.returncode, "too-few-words" in done.stdout, "arts" in cli.read("a.txt")) == (1, True, True)


@pytest.mark.parametrize(("name", "says"), [("old.txt", "exists already"), ("a.docx", "no format writes")])
def test_a_name_that_will_not_do_is_refused_before_any_typing(cli, name, says):
    cli.write({"old.txt": "keep"})
    done = cli("new", name, stdin=TYPED)
    assert (done.returncode, done.stdout, says in done.stderr, cli.read("old.txt")) == (2, "", True, "keep")


def test_input_that_ends_early_saves_nothing(cli):
    assert cli("new", "a.txt", stdin="3\n___\n").returncode == 2
    assert not list(cli.folder.iterdir())


def test_a_pipe_in_a_windows_code_page_is_understood(cli):
    typed = "1 6\r\n______\r\n1\r\nдорога\r\n".encode("cp866").decode(errors="surrogateescape")
    assert "ДОРОГА" in cli("new", "a.txt", stdin=typed).stdout
