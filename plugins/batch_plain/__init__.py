"""Plain tests: any exercise whose tests are pairs of files, an input and its right answer. No name here is public."""

import math
from functools import partial

from batch import (
    Answer,
    Context,
    Exercise,
    Format,
    Job,
    Kind,
    Malformed,
    Message,
    Option,
    Outcome,
    Value,
    Verdict,
    hookimpl,
    lazy,
    quote,
)
from batch_plain import pairs
from batch_plain.pattern import check_pattern, matched_text

_SCHEMA = {"type": "object", "required": ["answer"], "properties": {"answer": {"type": "string"}}}
_JUDGING_COMMANDS = ("grade", "publish", "judge")
_OUTPUT_LIMIT_BYTES = 16 << 20
_MOST_KEPT_CHARACTERS = 1 << 16


@hookimpl
def batch_options() -> list[Option]:
    on = Message("take each NAME.in with a NAME.ans or NAME.out beside it for a test")
    names = Message("pair the files of plain tests that have other names, such as input=in.*.txt,answer=out.*.txt")
    compare = Message("what a plain test's answer must share with the right one (default: hold doubtful answers)")
    pattern = Message("compare only what this regular expression, or its groups, match in a plain test's answer")
    tolerance = Message("let the numbers in a plain test's answer differ by so much, absolutely or relatively")
    check_compare = lazy("batch_plain.comparison:check_compare")
    of_pairs = partial(Option, listed_for=("run", "check", "try", *_JUDGING_COMMANDS))
    of_answers = partial(Option, listed_for=_JUDGING_COMMANDS)
    return [
        of_pairs(name="plain_tests", type=bool, help=on),
        of_answers(name="compare", type=str, metavar="words|lines|exact", check=check_compare, help=compare),
        of_answers(name="tolerance", type=float, metavar="1e-6", check=_check_tolerance, help=tolerance),
        of_answers(name="pattern", type=str, metavar="REGEX", check=check_pattern, help=pattern),
        of_pairs(name="test_names", type=dict, metavar="input=NAME,answer=NAME", check=pairs.check_names, help=names),
    ]


@hookimpl
def batch_formats() -> list[Format]:
    return [
        Format(
            name="plain",
            extensions=(".in",),
            read=pairs.read,
            sniff=pairs.sniff,
            picks=pairs.picks,
            option="plain_tests",
        )
    ]


@hookimpl
def batch_kinds() -> list[Kind]:
    return [Kind(name=pairs.KIND, schema=_SCHEMA, parse=_parse, file_keys=("answer",), judges_any_text=True)]


@hookimpl(trylast=True)
def batch_process(job: Job) -> Outcome | None:
    return Outcome(status="solved", text=_right_answer(job)) if job.kind == pairs.KIND else None


@hookimpl(trylast=True)  # so that another plugin can judge an exercise that has several right answers
def batch_judge(job: Job, answer: Answer) -> Verdict | None:
    if job.kind != pairs.KIND:
        return None
    from batch_plain.comparison import Comparison

    return Comparison.of(job.context.options).verdict(answer.text, _right_answer(job))


@hookimpl(trylast=True)
def batch_describe(job: Job) -> Exercise | None:
    return lazy("batch_plain.rules:exercise")(job.context.options) if job.kind == pairs.KIND else None


def _parse(document: Value, context: Context) -> str | None:
    """The right answer, if it is short. A worker keeps its tests, so a long one is read again when it is needed."""
    file = context.file(document.data["answer"])
    name, pattern = quote(file.path.name), context.options["pattern"]
    if len(file.data) > _OUTPUT_LIMIT_BYTES:
        message = Message(
            "{file} is larger than the {size} MiB that a program may print", file=name, size=_OUTPUT_LIMIT_BYTES >> 20
        )
        raise Malformed(message, code="too-large", help=Message("make the test smaller"))
    if pattern and not matched_text(pattern, file.text).strip():
        message = Message("`pattern` matches nothing in {file}, so there is nothing to compare", file=name)
        raise Malformed(message, code="no-match", help=Message("mend the pattern, or the right answer"))
    return file.text if len(file.text) <= _MOST_KEPT_CHARACTERS else None


def _right_answer(job: Job) -> str:
    kept: str | None = job.puzzle
    return job.context.file(job.document.data["answer"]).text if kept is None else kept


def _check_tolerance(tolerance: float) -> None:
    if not 0 <= tolerance < math.inf:
        raise ValueError(Message("it must be a number, 0 or more"))
