"""The checker gives Go's source the types and constants that go/types wrote into the stubs."""

from godeps.golang.check.runs import CheckedProgram
from godeps.golang.types.formatting import format_type
from godeps.golang.types.model import Const, Var, deep_recursion
from tests.support.checker import load_program


def described(found):
    text = format_type(found.type(), lambda package: package.path, with_names=False)
    return text, found.value() if isinstance(found, Const) else None


def test_constants_and_variables_of_the_standard_library(go_source):
    checked = CheckedProgram(load_program(go_source))
    compared, differences = 0, []
    with deep_recursion():
        for package in checked.program.packages:
            stubs = checked.checker.package(f"std:{package.path}").objects
            for name, found in checked.scope(package).objects.items() if stubs else ():
                if isinstance(found, Const | Var) and found.is_exported and name in stubs:
                    compared += 1
                    if described(found) != described(stubs[name]):
                        differences.append(f"{package.path}.{name}")
    assert set(differences) <= {"unicode.Version"}  # The stubs have that of Go 1.27.
    assert compared > 5000
