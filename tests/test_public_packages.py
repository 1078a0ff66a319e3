"""The option `public` names the packages that other projects import."""

import pytest

from godeps.config.invocation import invoke
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.public_packages import public_packages
from tests.support.trees import GO_MOD, write_tree

FILES = {
    "go.mod": GO_MOD,
    "main.go": "package main\n",
    "api/a.go": "package api\n",
    "api/a_test.go": "package api_test\n",
    "api/internal/wire/w.go": "package wire\n",
    "e2e/e_test.go": "package e2e\n",
    "internals/i.go": "package internals\n",
}


def public(root, config="", flag=(), is_old=False):
    write_tree(root, {**FILES, "godeps.toml": config})
    project, _, settings = invoke("diff", [str(root)], {"public": flag, "tests": True})
    (program,) = Extractor(settings).programs(project, settings)
    found = public_packages(program, settings, is_old)
    return sorted(path.removeprefix("example.com/m/") for path in found)


@pytest.mark.parametrize(
    ("config", "flag", "expected"),
    [
        ("", (), ["api", "internals"]),
        ("public = []", (), []),
        ('public = ["./api"]', ("",), []),
        ("public = []", ("./api/...",), ["api"]),
        ('public = ["./api/internal/..."]', (), ["api/internal/wire"]),
        ('public = ["!./api"]', (), ["internals"]),
        ('public = ["sdk"]\n[components]\nsdk = ["./api/**"]', (), ["api"]),
    ],
)
def test_public_packages(tmp_path, config, flag, expected):
    assert public(tmp_path, config, flag) == expected


@pytest.mark.parametrize("selector", ["./apo/...", "example.org/m/api"])
def test_a_mistyped_selector_is_refused_except_in_an_old_revision(tmp_path, selector):
    config = f'\npublic = ["{selector}"]'
    with pytest.raises(GodepsError, match=r"godeps.toml:2: public: .* matches no package"):
        public(tmp_path, config)
    assert public(tmp_path, config, is_old=True) == []
