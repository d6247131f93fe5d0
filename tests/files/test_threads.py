import time

import pytest

from deckwright.files.threads import THREADS, side_by_side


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
