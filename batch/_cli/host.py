"""The `Host` that the commands of plugins get."""

import sys
from dataclasses import replace
from pathlib import Path

from batch._api.declarations import Command
from batch._api.diagnostic import Diagnostic
from batch._api.job import Job
from batch._api.message import Message
from batch._cli.parser import Parser
from batch._cli.run import exit_code
from batch._cli.terminal import say
from batch._core.convert import Files
from batch._core.run import run
from batch._core.session import Session
from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import LANG
from batch._pipeline.render import render


class TerminalHost(Files):
    say = staticmethod(say)

    def __init__(self, session: Session, command: Command) -> None:
        super().__init__(session)
        self._command = command

    def parser(self) -> Parser:
        parser = Parser(self.session.setup, self._command)
        parser.add_flags(Message("output"), [LANG])
        return parser

    def load(self, path: Path, **options: object) -> Job:
        return self.session.take(path, _load_printing_warnings, options)

    def show(self, path: Path) -> int:
        input = Input.of(path, self.session.options)
        with run(self.session, [input], [str(path)]) as results:
            for text in filter(None, dict.fromkeys([results[0].report, results[0].text]) if results else ()):
                say(text)
            return exit_code(results)


def _load_printing_warnings(attempt: Attempt) -> Job:
    def report(diagnostic: Diagnostic) -> None:
        say(render([diagnostic], attempt.input.path, attempt.source), sys.stderr)

    job = attempt.load()
    for warning in attempt.findings.diagnostics:
        report(warning)
    return replace(job, context=replace(job.context, report=report))
