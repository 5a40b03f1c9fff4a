from tests.programs.conftest import built, find, ran  # noqa: F401
