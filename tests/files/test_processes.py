import operator
import os
import time

import psutil
import pytest

from deckwright import DeckwrightError
from deckwright.files.processes import Workers


def test_results_and_errors_come_back_and_a_dead_process_is_replaced():
    with Workers(2) as workers:
        assert list(workers.map(operator.neg, range(9))) == [-number for number in range(9)]
        assert isinstance(workers.submit(operator.truediv, 1, 0).exception(), ZeroDivisionError)
        with pytest.raises(DeckwrightError, match="ended before"):
            workers.submit(os._exit, 3).result()
        assert workers.submit(operator.add, 1, 2).result() == 3


def test_leaving_stops_work_that_would_never_end():
    with Workers(2) as workers:
        process = workers.submit(os.getpid).result()
        endless = [workers.submit(time.sleep, 9999) for _ in range(5)]
    assert (all(each.done() for each in endless), psutil.pid_exists(process)) == (True, False)
