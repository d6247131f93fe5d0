"""Runs a print job that uses a designer's template in a worker, which is stopped if it stalls.

Jinja's sandbox keeps a template from files and code, but not from looping for ever or eating all memory.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TypeVar

from deckwright.files.browser import BROWSER_SECONDS
from deckwright.files.worker import Worker, WorkerStoppedError, cap_memory
from deckwright.model import limits
from deckwright.model.progress import Progress, Step
from deckwright.model.source import Position, Source
from deckwright.render.faces.templating.running import template_problem
from deckwright.render.production import Printout, PrintRun

_Result = TypeVar("_Result")
_IN_THE_BROWSER = "Printing in the browser"
_SECONDS = {"Drawing cards": limits.TEMPLATE_SECONDS, _IN_THE_BROWSER: BROWSER_SECONDS + 10}
_SECONDS_FOR_OTHER_STEPS = 30


def print_in_isolation(run: PrintRun, template: Source, progress: Progress) -> Printout:
    with closing(Worker(limits.TEMPLATE_MEMORY_BYTES)) as worker:
        printout = run_template(worker, partial(_work, run), template, progress)
    run.workspace.inputs |= printout.inputs
    return printout


def run_template(worker: Worker, work: Callable[[Progress], _Result], template: Source, progress: Progress) -> _Result:
    try:
        return worker.run(work, _seconds_for, progress)
    except WorkerStoppedError as stop:
        where = f" at {stop.step.subject}" if stop.step.subject else ""
        reason = (
            f"it takes more than the limit of {stop.detail} seconds"
            if stop.cause == "time"
            else "it needs more memory than is allowed, or crashed the PDF engine"
        )
        hint = "Look for a very long loop or a very large number in it."
        raise template_problem(f"The template was stopped{where}: {reason}.", hint, Position(template)) from None


def _seconds_for(step: Step) -> float:
    # The last card's step also covers laying out all the pages, which takes longer for more of them.
    is_last = step.done == step.total - 1
    return _SECONDS.get(step.activity, _SECONDS_FOR_OTHER_STEPS) + (step.total // 200 if is_last else 0)


def _work(run: PrintRun, progress: Progress) -> Printout:
    def tell(step: Step) -> None:
        # A browser reserves far more address space than it uses, and would inherit the limit.
        cap_memory(None if step.activity == _IN_THE_BROWSER else limits.TEMPLATE_MEMORY_BYTES)
        progress(*step)

    return run(Progress(tell))
