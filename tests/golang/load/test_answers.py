"""A stored answer lasts until a package that it rests on is edited."""

import pytest

from godeps.golang.load.answers import Answers
from tests.support.checker import load_program
from tests.support.trees import GO_MOD, write_tree

IMPORTS = {"a": "b", "b": "c", "c": "bd", "d": "", "e": "d"}


@pytest.mark.parametrize(("edited", "kept"), [("a", "bcde"), ("c", "de"), ("d", ""), ("e", "abcd")])
def test_an_answer_rests_on_indirect_imports_and_cycles(tmp_path, edited, kept):
    files = {
        f"{name}/x.go": f"package {name}\n" + "".join(f'import "example.com/m/{i}"\n' for i in its)
        for name, its in IMPORTS.items()
    }
    root = write_tree(tmp_path / "m", {"go.mod": GO_MOD, **files})

    def answers():
        program = load_program(root, tmp_path / "cache")
        questions = {package.name: ([package], "") for package in program.packages}
        return Answers(program, questions, of_imports=lambda _: None)

    answers().add(dict.fromkeys(IMPORTS, 1))
    write_tree(root, {f"{edited}/y.go": f"package {edited}\n"})
    assert "".join(sorted(answers().known)) == kept
