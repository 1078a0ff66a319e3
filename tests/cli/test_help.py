import re

import pytest

from godeps.cli.dispatch import godeps
from tests.support.repos import godeps_in


@pytest.mark.parametrize("name", godeps.list_commands(None))
def test_each_flag_is_listed_once_in_a_short_group(name, tmp_path):
    command = godeps.get_command(None, name)
    flags = [flag for p in command.params for flag in p.opts if flag.startswith("--")]
    sections = re.split(r"(?m)^[A-Z][\w ]+:\n", godeps_in(tmp_path, name, "--help").out)[1:]
    listed = [re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", section) for section in sections]
    assert sorted(flag for group in listed for flag in group) == sorted([*flags, "--help"])
    assert max(map(len, listed)) <= 8
