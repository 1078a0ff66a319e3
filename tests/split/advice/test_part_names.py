from godeps.split.advice.part_names import name_parts
from tests.split.models import package


def test_parts_are_named_after_their_files_and_leftovers_after_no_member():
    files = {
        "shop": "Handler StaticError",
        "checks": "MatchPath MatchPathRE MatchHost",
        "writer": "ResponseWriter",
        "fs": "Dir",
        "clean": "cleanPath",
    }
    parts = [files["shop"], files["checks"], "ResponseWriter Dir cleanPath"]
    model = package(files, "StaticError>Handler")
    assert name_parts(model, [part.split() for part in parts]) == ["core", "checks", "misc"]
