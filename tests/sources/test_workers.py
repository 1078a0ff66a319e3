"""Work that a fork does while its parent goes on."""

import multiprocessing
import os
import time
from itertools import islice

import pytest

from godeps.sources import workers
from godeps.sources.workers import adjacent_shares, meanwhile


@pytest.mark.parametrize("forks", [True, False])
def test_the_work_is_done_elsewhere_only_by_a_fork(monkeypatch, forks):
    forks = forks and workers.can_fork()
    monkeypatch.setattr(workers, "can_fork", lambda: forks)
    with meanwhile(os.getpid, True) as result:
        assert (result() != os.getpid()) == forks


def test_an_error_in_the_work_is_raised_with_its_result():
    with meanwhile(lambda: 1 // 0, True) as result, pytest.raises(ZeroDivisionError):
        result()


def test_work_that_is_not_waited_for_is_stopped():
    with meanwhile(lambda: time.sleep(600), True):
        pass
    assert multiprocessing.active_children() == []


def test_each_share_starts_on_a_stretch_of_its_own():
    shares = adjacent_shares(range(9), 3)
    assert [[next(share), next(share)] for share in shares] == [[0, 1], [3, 4], [6, 7]]


@pytest.mark.parametrize("size", [0, 1, 2, 10])
def test_one_share_takes_the_tasks_that_the_others_leave(size):
    first, second, _ = adjacent_shares(range(size), 3)
    assert sorted([*islice(second, 1), *first]) == list(range(size))
    assert list(second) == []
