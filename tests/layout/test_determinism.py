import ast
from pathlib import Path

import godeps.layout


def test_the_layout_uses_no_maths_that_differs_between_platforms():
    paths = list(Path(godeps.layout.__file__).parent.rglob("*.py"))
    assert {"layout", "engines", "placement"} <= {path.parent.name for path in paths}
    for path in paths:
        for part in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(part, ast.ImportFrom) and part.module == "math":
                assert {alias.name for alias in part.names} <= {"ceil", "fsum", "sqrt"}, path
            if isinstance(part, ast.Import):
                assert "math" not in [alias.name for alias in part.names], path
            assert not isinstance(part, ast.Pow), path
