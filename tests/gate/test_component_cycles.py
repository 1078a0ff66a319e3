"""`check --level component`: cycles that Go allows, since no single package is on them."""

import pytest

from tests.support.repos import Repo
from tests.support.services import COMPONENTS, MODULE, SERVICE, package

CHECK = '[check]\nlevel = ["component"]\n'
BACK = package("internal/entity/events", "./internal/usecase")
UPWARD = f"component {MODULE}/internal/entity/events -> {MODULE}/internal/usecase"


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path, {**SERVICE, "godeps.toml": CHECK + COMPONENTS})


def entries(repo, *flags):
    done = repo.godeps("baseline", *flags)
    assert done.code == 0, done.err
    return (repo.root / "godeps.baseline").read_text().partition("\n\n")[2].splitlines()


def test_inferred_components_are_refused(repo):
    repo.write({"godeps.toml": CHECK})
    for command in "check", "baseline":
        done = repo.godeps(command)
        assert (done.code, "only with [components]" in done.err) == (2, True)


def test_a_new_cycle_fails_and_an_accepted_one_passes(repo):
    assert repo.godeps("check").code == 0
    repo.write(BACK)
    done = repo.godeps("check", "--against", "HEAD")
    assert done.code == 1
    assert "A new component cycle" in done.out
    assert "internal/entity/events/code.go:2" in done.out
    assert entries(repo) == [UPWARD]
    assert repo.godeps("check", "--strict").code == 0


def test_a_name_with_spaces_is_read_back(repo):
    repo.write({**BACK, "godeps.toml": CHECK + COMPONENTS.replace("app", '"use cases #1"')})
    assert entries(repo) == [UPWARD]
    assert repo.godeps("check", "--strict").code == 0


def test_a_partial_run_prunes_only_what_it_read(repo):
    repo.write(BACK)
    accepted = entries(repo)
    repo.write(dict.fromkeys(BACK))
    for flags in ["cmd"], ["internal/entity"], ["--package", "./internal/usecase"]:
        assert entries(repo, *flags) == accepted
    assert entries(repo, "--exclude", "usecase") == accepted
    assert entries(repo) == []


def test_the_base_is_judged_by_todays_components(repo):
    repo.commit({**BACK, "godeps.toml": None})
    repo.write({"godeps.toml": CHECK + COMPONENTS + 'new = ["./new"]', **package("new")})
    assert (repo.godeps("check").code, repo.godeps("check", "--against", "HEAD").code) == (1, 0)


def test_what_is_wrong_only_at_the_base_is_no_error(repo):
    repo.commit({**BACK, **package("services/pay/old"), "godeps.toml": "[components"})
    tied = 'a = ["./services/*/old/...", "./cmd/..."]\nb = ["./services/pay/*/..."]'
    repo.write({"godeps.toml": CHECK + COMPONENTS + tied, "services/pay/old/code.go": None})
    repo.write(package("services/ship/old"))
    assert (repo.godeps("check").code, repo.godeps("check", "--against", "HEAD").code) == (1, 0)


def test_packages_may_move_with_their_selectors(repo):
    other = package("internal/usecase/admin", "./internal/entity/events")
    repo.commit(BACK | other)
    repo.write(dict.fromkeys(BACK) | package("events", "./internal/usecase"))
    repo.write(package("internal/usecase/admin", "./events"))
    declared = COMPONENTS.replace('"./internal/entity/..."', '"./internal/entity", "./events"')
    repo.write({"godeps.toml": CHECK + declared})
    assert (repo.godeps("check").code, repo.godeps("check", "--against", "HEAD").code) == (1, 0)


def test_a_renamed_component_keeps_its_entries(repo):
    repo.write(BACK)
    entries(repo)
    repo.write({"godeps.toml": CHECK + COMPONENTS.replace("domain", "model")})
    assert repo.godeps("check").code == 0
    assert entries(repo) == [UPWARD]
