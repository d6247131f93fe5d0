import operator
import os
import time

import psutil
import pytest

from deckwright import DeckwrightError
from deckwright.files.processes import THREADS, Workers, side_by_side


def test_results_and_errors_come_back_and_a_dead_process_is_replaced():
    with Workers(2) as workers:
        assert list(workers.map(operator.neg, range(9))) == [-number for number in range(9)]
        assert isinstance(workers.submit(operator.truediv, 1, 0).exception(), ZeroDivisionError)
        with pytest.raises(DeckwrightError, match="ended before"):
            workers.submit(os._exit, 3).result()
        assert workers.submit(operator.add, 1, 2).result() == 3


def test_leaving_stops_work_that_would_never_end():
    with Workers(2) as workers:
        process = psutil.Process(workers.submit(os.getpid).result())
        endless = [workers.submit(time.sleep, 9999) for _ in range(5)]
    # On Windows a virtual environment's python.exe starts the real one, which ends a moment after it.
    assert (all(each.done() for each in endless), psutil.wait_procs([process], 10)[1]) == (True, [])


def test_a_worker_has_no_input_for_its_work_to_wait_on():
    with Workers(1) as workers:
        assert workers.submit(os.read, 0, 1).result() == b""


def test_results_keep_their_order_though_the_first_is_the_slowest():
    def double(number):
        time.sleep(0.02 * (number == 0))
        return 2 * number

    assert list(side_by_side(double, range(20))) == list(range(0, 40, 2))


def test_only_a_few_items_are_taken_ahead():
    items = iter(range(100))
    assert next(side_by_side(str, items)) == "0"
    assert next(items) == THREADS + 1


def test_a_failure_comes_in_its_turn():
    results = side_by_side(lambda number: 6 // number, [3, 0, 2])
    assert next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)
