import pytest

from batch_grader.programs.building import build
from batch_grader.programs.entries import find_programs, own_files
from batch_grader.programs.running import Run, run
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits, Onlooker
from batch_grader.programs.ways import RunInput
from batch_grader.text import readable
from batch_languages import batch_languages
from tests.helpers import as_bytes


class Ran(Run):
    @property
    def text(self):
        return readable(self.answer)


@pytest.fixture
def find():
    def find(files, entry=None):
        return find_programs({name: as_bytes(files[name]) for name in own_files(files)}, batch_languages(), entry)[0]

    return find


@pytest.fixture
def built(find):
    """A student's files, ready to run."""

    def built(files, isolation=Isolation()):  # noqa: B008
        sources = find(files)
        if missing := sources.language.missing_tools():
            pytest.skip(f"{missing[0]} is not installed")
        return build(sources, isolation)

    return built


@pytest.fixture
def ran(built):
    """One run of a student's files."""

    def ran(files, text="", isolation=Isolation(), onlooker=Onlooker(), given=None, **limits):  # noqa: B008
        limits = Limits(**{"seconds": 20, "waiting": 20, "memory": 512 << 20} | limits)
        given = given or RunInput(stdin=text.encode())
        return Ran(**vars(run(built(files, isolation), given, limits, onlooker)))

    return ran
