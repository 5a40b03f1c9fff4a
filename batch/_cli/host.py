"""The `Host` that the commands of plugins get."""

from pathlib import Path

from batch._cli.run import exit_code
from batch._cli.terminal import say
from batch._core.convert import Files
from batch._core.run import run
from batch._pipeline.inputs import Input


class TerminalHost(Files):
    def show(self, path: Path) -> int:
        input = Input.of(path, self.session.options)
        with run(self.session, [input], [str(path)]) as results:
            for text in filter(None, dict.fromkeys([results[0].report, results[0].text]) if results else ()):
                say(text)
            return exit_code(results)
