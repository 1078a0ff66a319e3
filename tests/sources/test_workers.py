"""Work that a fork does while its parent goes on."""

import multiprocessing
import os
import time

import pytest

from godeps.sources import workers
from godeps.sources.workers import meanwhile


@pytest.mark.parametrize("forks", [True, False])
def test_the_work_is_done_elsewhere_only_by_a_fork(monkeypatch, forks):
    forks = forks and workers.can_fork()
    monkeypatch.setattr(workers, "can_fork", lambda: forks)
    with meanwhile(os.getpid) as result:
        assert (result() != os.getpid()) == forks


def test_an_error_in_the_work_is_raised_with_its_result():
    with meanwhile(lambda: 1 // 0) as result, pytest.raises(ZeroDivisionError):
        result()


def test_work_that_is_not_waited_for_is_stopped():
    with meanwhile(lambda: time.sleep(600)):
        pass
    assert multiprocessing.active_children() == []
