"""The explorer as a file. What it does in a browser is in test_browser.py."""

import os
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from godeps.render import Style
from godeps.render.explorer import render_html
from godeps.render.explorer.dark_theme import dark_theme_rules
from godeps.render.explorer.package_labels import package_names
from godeps.render.themes import DARK, LIGHT
from tests.support.pictures import graph_of, node, sketch, svg_of

GRAPH = sketch("A>B B>A B>C D", C={"kind": "interface"})


def test_the_page_holds_the_picture_as_it_is():
    svg = svg_of(GRAPH, title="shop", color_by="package")
    assert svg[svg.index("<svg") :] in render_html(GRAPH, Style(title="shop", color_by="package"))


def test_every_library_travels_with_its_licence():
    page = render_html(GRAPH, Style())
    vendor = files("godeps.render.explorer") / "vendor"
    libraries = [path for path in vendor.iterdir() if path.name.endswith(".min.js")]
    assert libraries
    for library in libraries:
        assert library.read_text("utf-8") in page
        assert (vendor / library.name.replace("min.js", "LICENSE")).read_text("utf-8") in page


def test_the_bytes_do_not_depend_on_the_hash_seed():
    program = (
        "import sys; from godeps.render.explorer import Style, render_html;"
        "from tests.support.pictures import project;"
        "sys.stdout.buffer.write(render_html(project(60), Style()).encode())"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program],
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[3],
        )
        for seed in "12"
    )
    assert first == second


def test_a_colour_of_the_theme_turns_into_its_dark_twin_and_black_turns_pale():
    rules = dark_theme_rules(f'<a fill="{LIGHT.palette[2]}" stroke="#000000"/>')
    assert re.findall(r"{ (.*); }", rules) == [f"fill: {DARK.palette[2]}", "stroke: #ebebeb"]


def test_a_package_of_the_project_does_not_pass_for_a_standard_one():
    nodes = [
        node("A", "x.io/m/v2/log"),
        node("B", "x.io/m/v2/web"),
        node("C", "log", external=True),
    ]
    assert [shown for shown, _ in package_names(graph_of(nodes)).values()] == [
        "log",
        "m/v2/log",
        "web",
    ]


def test_a_page_whose_packages_share_no_path_is_headed_by_what_it_shows():
    def heading(*homes):
        nodes = [node("T", path, file=f"{folder}/a.go") for path, folder in homes]
        return re.search("<title>(.*)</title>", render_html(graph_of(nodes), Style()))[1]

    assert heading(("io", "io"), ("net/http", "net/http")) == "Go standard library"
    modules = [("a.io/m/x", "x"), ("a.io/m/y", "y"), ("b.io/tools", "tools")]
    assert heading(*modules) == "a.io/m and others"
    assert heading() == "Type graph"


def test_the_command_reads_members_for_a_page_unless_told_otherwise(tmp_path):
    (tmp_path / "go.mod").write_text("module m\n")
    (tmp_path / "a.go").write_text(
        "package m\n\n// Cart holds goods.\ntype Cart struct{ sum int }\n"
    )

    def page(*flags):
        command = [sys.executable, "-m", "godeps", "graph", "--format=html", "-o-", *flags]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    assert '"Cart holds goods."' in page()
    assert "Cart holds goods." not in page("--members=none") + page("--level=package")
