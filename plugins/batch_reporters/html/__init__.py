"""`report.html`: one page that needs no network, and knows no puzzle."""

from batch import Gradebook, Output, Run
from batch_reporters.html import gradebook, results
from batch_reporters.html.document import page


def run(run: Run, output: Output) -> None:
    output.write("report.html", page(results.blocks(run)))


def grade(book: Gradebook, output: Output) -> None:
    output.write("report.html", page(gradebook.blocks(book)))
