import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.support.repos import Repo, types

FILE = "a,b%:`<i>\n::c.go"


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path, {FILE: types("A>B")})
    repo.write({FILE: types("A>B B>A")})
    return repo


def output(repo, format):
    done = repo.godeps("check", "--against", "main", "--format", format)
    assert done.code == 1
    return done.out


def test_text(repo):
    repo.commit({FILE: None, "a.go": types("A>B")})
    repo.write({"a.go": types("A>B B>A")})
    assert output(repo, "text").startswith(
        "a.go:3: A new type cycle makes a tangle of 2 types: m.B -> m.A\n"
        "  The shortest cycle through it:\n"
        "    a.go:3  m.B -> m.A  field toA\n"
        "    a.go:2  m.A -> m.B  field toB\n"
        "  The cheapest cure is to remove this reference:\n"
        "    a.go:3  m.B -> m.A  field toA\n"
    )


def test_github(repo):
    annotation, summary = output(repo, "github").splitlines()
    assert annotation.startswith("::error file=a%2Cb%25%3A`<i>%0A%3A%3Ac.go,line=3,title=A new")
    assert summary.startswith("New cycles in 1 tangle")


def test_gitlab_fingerprints_outlast_moved_lines(repo):
    (issue,) = json.loads(output(repo, "gitlab"))
    assert issue["location"] == {"path": FILE, "lines": {"begin": 3}}
    repo.write({FILE: "\n" + types("A>B B>A")})
    (moved,) = json.loads(output(repo, "gitlab"))
    assert (moved["fingerprint"], moved["location"]["lines"]["begin"]) == (issue["fingerprint"], 4)


def test_sarif(repo):
    (run,) = json.loads(output(repo, "sarif"))["runs"]
    (result,), (rule,) = run["results"], run["tool"]["driver"]["rules"]
    place = result["locations"][0]["physicalLocation"]
    assert result["ruleId"] == rule["id"] == "type-cycle"
    assert place["artifactLocation"]["uri"] == "a%2Cb%25%3A%60%3Ci%3E%0A%3A%3Ac.go"
    assert (place["region"]["startLine"], len(result["relatedLocations"])) == (3, 2)


def test_junit(repo):
    assert len(ElementTree.fromstring(output(repo, "junit")).findall(".//failure")) == 1
    repo.commit()
    assert repo.godeps("check", "--against", "main", "-o", "out/report.xml").code == 0
    report = ElementTree.parse(repo.root / "out/report.xml").getroot()
    assert (report.get("tests"), report.get("failures")) == ("1", "0")


def test_markdown_keeps_names_as_text(repo):
    html = MarkdownIt().render(output(repo, "markdown"))
    assert "<code>a,b%:`&lt;i&gt;\\n::c.go:3</code>" in html
    assert "<i>" not in html


@pytest.mark.parametrize("format", ["sarif", "github", "gitlab", "junit", "markdown"])
def test_a_failure_under_strict_is_told_in_every_format(repo, format):
    repo.godeps("baseline")
    repo.write({FILE: types("A>B")})
    done = repo.godeps("check", "--strict", "--format", format)
    assert (done.code, "no longer needed" in done.out) == (1, True)


def test_the_cure_starts_with_what_the_change_added(repo):
    repo.commit({FILE: None, "a.go": types("A>B")})
    repo.godeps("baseline")
    repo.write({"a.go": types("A>B B>A") + "func (B) Owner() *A"})
    assert output(repo, "text").splitlines()[4:8] == [
        "  To undo it, remove this reference, which the change added:",
        "    a.go:3  m.B -> m.A  field toA, and 1 more mention",
        "  A cheaper cure, in older code, is to remove this reference:",
        "    a.go:2  m.A -> m.B  field toB",
    ]
    (finding,) = json.loads(output(repo, "json"))["findings"]
    assert [found["line"] for found in finding["undo"] + finding["cut"]] == [3, 2]
    unsure = "may be the one that was added"
    assert (unsure in output(repo, "text"), unsure in repo.godeps("check").out) == (False, True)


def test_the_summary_names_the_platforms_that_were_read(repo):
    done = repo.godeps("check", "--platform", "linux/arm64,windows/amd64")
    assert "1 file read for linux/arm64, windows/amd64." in done.out
