"""A small project, and short ways to judge it by one rule on symbols."""

import json

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

STORE = """package store
import "database/sql"
type Store struct{ db *sql.DB }
func (s *Store) DB() *sql.DB { return s.db }
func (s *Store) Close() error { return s.db.Close() }
func Open() *Store { return &Store{} }
type Embedding struct{ *sql.DB }
type Alias = sql.DB
type Null sql.NullString
type Querier interface{ Ping() error }
"""


def rule(*lines, sources="./app"):
    return "\n".join(["[[rule]]", 'name = "r"', f'from = "{sources}"' * bool(sources), *lines, ""])


def app(body, imports='"example.com/m/store"', package="app"):
    """Return a file whose line 4 is the body of a function."""
    return f"package {package}\nimport ({imports})\nfunc f(s *store.Store) {{\n{body}\n}}\n"


def run(folder, config, files, *flags):
    write_tree(folder, {"go.mod": GO_MOD, "godeps.toml": config, "store/s.go": STORE, **files})
    return godeps_in(folder, "check", *flags)


def violations(folder, config, files, *flags):
    """Return the violations, which a second run must get from the cache too."""
    first, second = (run(folder, config, files, "--format", "json", *flags) for _ in range(2))
    assert first.code in (0, 1), first.err
    assert first == second
    return json.loads(first.out)["violations"]


def ends(folder, config, files, *flags):
    found = violations(folder, config, files, *flags)
    return {f"{v['source']} {v['target']}".replace("example.com/m/", "") for v in found}
