import pytest

from batch_grader.programs.building import build
from batch_grader.programs.entries import find_programs, own_files
from batch_grader.programs.running import Runner
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Given
from batch_languages import batch_languages
from tests.helpers import as_bytes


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
        return Runner(build(sources, isolation), sources.language, isolation)

    return built


@pytest.fixture
def ran(built):
    """One run of a student's files."""

    def ran(files, text="", isolation=Isolation(), is_answer=None, given=None, **limits):  # noqa: B008
        limits = Limits(**{"seconds": 20, "waiting": 20, "memory": 512 << 20} | limits)
        return built(files, isolation).run(given or Given(stdin=text.encode()), limits, is_answer)

    return ran
