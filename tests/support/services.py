"""Small Go projects, written as the imports of each package."""

from tests.support.trees import GO_MOD

MODULE = "example.com/m"


def package(folder, imports=""):
    """One file with a type T that holds the T of each import. "./x" is an own package."""
    paths = [path.replace("./", f"{MODULE}/", 1) for path in imports.split()]
    lines = [f"package {folder.rpartition('/')[2] or 'm'}"]
    lines += [f'import i{n} "{path}"' for n, path in enumerate(paths)]
    fields = "; ".join(f"f{n} i{n}.T" for n in range(len(paths)))
    return {f"{folder}/code.go".lstrip("/"): "\n".join([*lines, f"type T struct{{ {fields} }}\n"])}


def project(imports):
    files = {"go.mod": GO_MOD}
    for folder, paths in imports.items():
        files |= package(folder, paths)
    return files


SERVICE = project(
    {
        "cmd/shop": "./internal/usecase ./internal/repo/pg ./services/pay/api log",
        "internal/entity": "",
        "internal/entity/money": "",
        "internal/usecase": "./internal/entity ./internal/entity/money ./pkg/log",
        "internal/repo/pg": "./internal/entity database/sql github.com/jackc/pgx/v5",
        "pkg/log": "github.com/rs/zerolog",
        "services/pay/api": "./services/pay/store",
        "services/pay/store": "",
        "services/ship/api": "",
    }
)
COMPONENTS = """[components]
domain = ["./internal/entity/..."]
app = ["./internal/usecase/..."]
adapters = ["./internal/repo/..."]
sql = ["database/sql/...", "github.com/jackc/pgx/..."]
"""
