"""The files that godeps selects are those that `go list` names, on every port."""

import json
import os
from pathlib import Path

import pytest

from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor
from godeps.golang.build.target import Target
from godeps.sources.project import open_project
from tests.support.oracle import next_release, run_go

FILES = "".join(
    f"{{{{range .{field}}}}}{{{{$.Dir}}}}/{{{{.}}}}\n{{{{end}}}}"
    for field in ("GoFiles", "CgoFiles", "TestGoFiles", "XTestGoFiles")
)


@pytest.fixture(scope="module")
def ports(go):
    """The environment that selects each port, by its OS/ARCH."""
    return {
        f"{port['GOOS']}/{port['GOARCH']}": {
            "GOOS": port["GOOS"],
            "GOARCH": port["GOARCH"],
            "CGO_ENABLED": str(int(port["CgoSupported"])),
            "GOENV": "off",
            "GOEXPERIMENT": "",
        }
        for port in json.loads(run_go(go, "tool", "dist", "list", "-json"))
    }


def covering(ports):
    """A few ports that have each system and each architecture among them."""
    uncovered = {part for port in ports for part in port.split("/")}
    while uncovered:
        port = max(ports, key=lambda port: len(uncovered.intersection(port.split("/"))))
        uncovered.difference_update(port.split("/"))
        yield port


def test_the_default_tags_of_every_port(go, ports):
    template = '{{context.CgoEnabled}} {{join context.ToolTags " "}}'
    for port, environment in ports.items():
        cgo, *tool_tags = run_go(go, "list", "-e", "-f", template, "unsafe", **environment).split()
        tags = Target.of(port).tags
        assert {tag for tag in tags if "." in tag} == set(tool_tags), port
        assert ("cgo" in tags) == (cgo == "true"), port


def test_the_files_of_gos_source(go, go_source, ports):
    """GODEPS_ALL_PORTS=1 tries every pair of a system and an architecture."""
    source = Path(go_source).resolve()
    values = {options.TESTS: True, options.TAGS: (f"!{next_release(go)}",), options.CACHE: False}
    settings, project = Settings(GivenOptions(values)), open_project([source])
    extractor = Extractor(settings, files_may_change=False)
    for port in ports if os.environ.get("GODEPS_ALL_PORTS") else covering(ports):
        listed = {
            Path(line)
            for module in (source, source / "cmd")
            for line in run_go(
                go, "list", "-e", "-find", "-f", FILES, "./...", folder=module, **ports[port]
            ).splitlines()
        }
        program = extractor.program(project, settings, port)
        selected = {project.root / file.path for _, file in program.selected_files()}
        assert len(selected) > 3000
        # The compiler provides package unsafe, whose one file only documents it.
        assert selected == listed - {source / "unsafe/unsafe.go"}, port
