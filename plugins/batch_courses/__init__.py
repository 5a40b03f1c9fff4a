"""Course systems, a file for each. No name here is public."""

from batch import CourseSystem, Message, Option, hookimpl
from batch_courses import canvas, github, moodle


@hookimpl
def batch_courses() -> list[CourseSystem]:
    return [moodle.MOODLE, canvas.CANVAS, github.CLASSROOM]


@hookimpl
def batch_options() -> list[Option]:
    about = Message("the assignment's title in Canvas, for --report canvas")
    return [Option(name="title", type=str, metavar="TEXT", help=about, for_files=False, listed_for=("grade",))]
