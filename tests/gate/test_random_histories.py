"""Drives git through random histories, and holds the gate to its promises in each state.

Each cycle has a name and a file of its own. The oracle follows only which names are where: it knows
the history from having made it, and asks neither godeps nor git for a merge base.
Set GODEPS_HISTORIES to try more of them.
"""

import os
import random
import re
import shutil

import pytest

from tests.support.repos import Repo, types

BRANCHES = ("main", "work", "side")


def cycle(name, package):
    return types(f"{name}a>{name}b {name}b>{name}a", package)


class History:
    """No name is used twice, so a commit has what its ancestors added and none of them removed."""

    def __init__(self, folder, rng):
        self.folder, self.rng = folder, rng
        self.repo = Repo(folder / "origin", {f"{p}/doc.go": f"package {p}" for p in "abc"})
        self.events = {branch: frozenset() for branch in BRANCHES}
        """Each branch has the additions and removals of its ancestors."""
        self.files, self.has_submodule, self.count = {}, False, 0
        for branch in BRANCHES[1:]:
            self.repo.git("branch", branch)

    def step(self):
        rng, repo = self.rng, self.repo
        branch = rng.choices(BRANCHES, (3, 3, 1))[0]
        others = rng.sample([other for other in BRANCHES if other != branch], 2)
        switch(repo, branch)
        before = repo.id_of("HEAD"), self.events[branch]
        action = rng.choice(["add", "add", "link", "remove", "submodule", "merge", "cross", "all"])
        if action == "merge":
            self._merge(branch, others[:1], self.events[others[0]])
        elif action == "all":
            self._merge(branch, others, self.events[others[0]] | self.events[others[1]])
        elif action == "cross":
            self._merge(branch, [others[0]], self.events[others[0]])
            switch(repo, others[0])
            self._merge(others[0], [before[0]], before[1])
        else:
            self._change(branch, action)

    def _merge(self, branch, heads, events):
        self.repo.git("merge", "--no-edit", self.rng.choice(["--ff", "--no-ff"]), *heads)
        self.events[branch] |= events

    def _change(self, branch, action):
        repo, package = self.repo, self.rng.choice("abc")
        self.count += 1
        name = f"T{self.count}x"
        # Git would take a file that is much like a removed one for its new name.
        source = cycle(name, package) + f"// {self.rng.randbytes(200).hex()}\n"
        path = f"{package}/{name}.go"
        if action == "remove":
            if not (present := sorted(cycles(self.events[branch]) & self.files.keys())):
                return
            name = self.rng.choice(present)
            repo.git("rm", self.files[name])
        elif action == "submodule":
            if self.has_submodule:
                if branch == self.has_submodule and (repo.root / "lib").exists():
                    repo.git("mv", "lib", "moved")
                    repo.git("commit", "--message=Move")
                return
            self.has_submodule = branch
            library = Repo(self.folder / "library", {"go.mod": "module lib", "l.go": source})
            repo.git("submodule", "add", library.root.as_uri(), "lib")
        else:
            self.files[name] = path
            repo.write({f"texts/{name}.txt" if action == "link" else path: source})
            if action == "link":
                (repo.root / path).symlink_to(f"../texts/{name}.txt")
            repo.git("add", path, *["texts"] * (action == "link"))
        repo.git("commit", f"--message={action} {name}")
        self.events[branch] |= {(name, action == "remove")}


def cycles(events):
    return {name for name, _ in events if (name, True) not in events}


def switch(repo, branch):
    """Git leaves behind a submodule that the next commit lacks, unless it is emptied first."""
    if (repo.root / ".gitmodules").exists():
        repo.git("submodule", "deinit", "--all", "--force")
    repo.git("checkout", "--quiet", branch)
    initialise(repo)


def initialise(repo):
    if (repo.root / ".gitmodules").exists():
        repo.git("submodule", "update", "--init")


def names_in(text):
    return set(re.findall(r"(T\d+x)[ab]", text))


@pytest.mark.parametrize("seed", range(int(os.environ.get("GODEPS_HISTORIES", "20"))))
def test_the_promises_hold(tmp_path, git, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setenv("GIT_DEFAULT_HASH", rng.choice(["sha1", "sha1", "sha256"]))
    history = History(tmp_path, rng)
    for _ in range(rng.randint(5, 12)):
        history.step()
    switch(history.repo, "work")
    for number in range(3):
        try_a_clone(history, tmp_path / f"clone{number}", rng)


def try_a_clone(history, root, rng):
    kind = rng.choice(["--no-tags", "--filter=blob:none", "--filter=tree:0", "--depth=3"])
    setting = rng.choice(["core.symlinks=false", "core.autocrlf=true", "index.version=4", "a.b=c"])
    clone = history.repo.clone(root, kind, "--no-single-branch", "--config", setting)
    events, is_shallow = history.events["work"], "depth" in kind
    merged = [] if is_shallow else rng.choice([[], [], ["main"], ["side"], ["side", "main"]])
    if merged and rng.random() < 0.5:  # The trial merge of a CI job.
        clone.git("checkout", "--detach", "origin/main")
        merged, events = ["work" if b == "main" else b for b in merged], history.events["main"]
    if merged:
        clone.git("merge", "--no-commit", "--no-ff", *(f"origin/{b}" for b in merged))
        events = events.union(*(history.events[branch] for branch in merged))
    present = cycles(events)
    new = present - cycles(events & history.events["main"])

    submodule = rng.choice(["initialised", "initialised", "emptied", "never cloned"])
    if submodule != "never cloned":
        initialise(clone)
    if submodule == "emptied" and (root / ".gitmodules").exists():
        clone.git("submodule", "deinit", "--all", "--force")
    lacks_code = submodule == "never cloned" and (root / ".gitmodules").exists()
    if sparse := rng.choice([None, "--cone a", "--sparse-index b", "--no-cone /*.* /c/"]):
        clone.git("sparse-checkout", "set", *sparse.split())
    if is_offline := "filter" in kind and rng.random() < 0.3:
        clone.git("remote", "set-url", "origin", (root / "gone").as_uri())

    # A submodule that was never cloned may be passed over only if main has it too, and never in
    # silence. The oracle knows its cycle as the one that has no file in the repository itself.
    unread = present - history.files.keys() if lacks_code else set()
    done = clone.against("origin/main", "--no-cache", "--format", "json")
    if done.code == 2:
        assert unread & new or is_offline or (is_shallow and "--unshallow" in done.err), done.err
    else:
        assert (done.code, names_in(done.out)) == (bool(new), new)
        assert ("git submodule update" in done.err) == lacks_code
    done = clone.godeps("baseline", "--no-cache")
    assert (done.code, "git submodule update" in done.err) == (0, lacks_code), done.err
    assert names_in((root / "godeps.baseline").read_text()) == present - unread
    shutil.rmtree(root)
