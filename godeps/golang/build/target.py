"""Models the platform and tags that decide which files are in a build, as go/build does."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from godeps.errors import GodepsError, did_you_mean
from godeps.golang.build.constraints import TAG, holds

DEFAULT_PLATFORM = "linux/amd64"

_UNIX = frozenset(
    "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split()
)
_SYSTEMS = _UNIX | {"js", "nacl", "plan9", "wasip1", "windows", "zos"}
_ARCHITECTURES = frozenset(
    "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 "
    "mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm".split()
)
PORT_NAMES = _SYSTEMS | _ARCHITECTURES
_ALSO_BUILDS_AS = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
# The go command's default feature level for each architecture.
_FEATURES = {
    "386": ["sse2"],
    "amd64": ["v1"],
    "arm": ["5", "6", "7"],
    "arm64": ["v8.0"],
    **{name: ["hardfloat"] for name in ("mips", "mipsle", "mips64", "mips64le")},
    **{name: ["power8"] for name in ("ppc64", "ppc64le")},
    "riscv64": ["rva20u64"],
    "wasm": ["satconv", "signext"],
}
# These say on which ports Go 1.26 has cgo, and where it turns on its default experiments.
_WITHOUT_CGO = {"js", "plan9", "wasip1", "linux/ppc64", "openbsd/ppc64"}
_WITH_REGISTER_ABI = {"amd64", "arm64", "loong64", "ppc64", "ppc64le", "riscv64", "s390x"}
_WITHOUT_DWARF5 = {"aix", "darwin", "ios"}
_RELEASE = re.compile(r"go1\.([1-9][0-9]{0,8})")


class Target(NamedTuple):
    """A platform, such as linux/amd64, and all the build tags that are set for it."""

    platform: str
    tags: frozenset[str]
    release_limit: int | None = None
    """Each release tag `go1.N` with an N below this is set too. With None, all are."""

    @classmethod
    def of(cls, platform: str = DEFAULT_PLATFORM, tags: Iterable[str] = ()) -> "Target":
        """Make a target. A tag with a leading `!` turns off a default one, such as `cgo`.

        No toolchain has the tag of a later release without the earlier ones, so `!go1.27` turns
        off `go1.28` as well.
        """
        on, releases_off = set(default_tags(check_platform(platform))), []
        for tag in map(check_tag, tags):
            if tag.startswith("!"):
                on.discard(tag[1:])
                if release := release_of(tag[1:]):
                    releases_off.append(release)
            else:
                on.add(tag)
        if "goexperiment.boringcrypto" in on:
            on.add("boringcrypto")
        return cls(platform, frozenset(on), min(releases_off, default=None))

    def builds_name(self, file_name: str) -> bool:
        """Tell whether a name's suffixes, as in x_linux_arm64_test.go, match this target."""
        return self.tags.issuperset(tags_in_name(file_name))

    def satisfies(self, constraint: str) -> bool:
        """Tell whether a `//go:build` expression holds. An empty one always does."""
        return not constraint or _holds(constraint, self)

    def skips(self, constraint: str) -> bool:
        """Tell whether a file need not be parsed. To say no is always safe."""
        return not self.satisfies(constraint)

    def is_set(self, tag: str) -> bool:
        if tag in self.tags:
            return True
        release = release_of(tag)
        return bool(release and (not self.release_limit or release < self.release_limit))


@lru_cache(maxsize=1024)
def _holds(constraint: str, target: Target) -> bool:
    return holds(constraint, target.is_set)


@lru_cache(maxsize=1 << 14)
def tags_in_name(file_name: str) -> list[str]:
    """Return the system and the architecture that the suffixes of a file's name ask for."""
    if "_" not in file_name:
        return []
    suffixes = file_name.partition(".")[0].removesuffix("_test").split("_")[1:][-2:]
    if len(suffixes) == 2 and suffixes[0] in _SYSTEMS and suffixes[1] in _ARCHITECTURES:
        return suffixes
    return suffixes[-1:] if suffixes and suffixes[-1] in PORT_NAMES else []


def release_of(tag: str) -> int | None:
    """Return the N of a release tag `go1.N`, and None for any other tag."""
    return int(release[1]) if (release := _RELEASE.fullmatch(tag)) else None


@cache
def default_tags(platform: str) -> frozenset[str]:
    """Return the tags that the go command sets for a port, apart from those of releases."""
    system, architecture = platform.split("/")
    tags = {system, _ALSO_BUILDS_AS.get(system, system), architecture, "gc"}
    tags.update(f"{architecture}.{level}" for level in _FEATURES.get(architecture, ()))
    if system in _UNIX:
        tags.add("unix")
    if _WITHOUT_CGO.isdisjoint((system, platform)):
        tags.add("cgo")
    experiments = ["greenteagc", "randomizedheapbase64"]
    if architecture in _WITH_REGISTER_ABI:
        experiments += ["regabiargs", "regabiwrappers"]
    if system not in _WITHOUT_DWARF5:
        experiments.append("dwarf5")
    return frozenset(tags | {f"goexperiment.{name}" for name in experiments})


def check_platform(platform: str) -> str:
    """Return the platform if it is a known OS/ARCH, or raise GodepsError."""
    system, slash, architecture = platform.partition("/")
    if not slash:
        raise GodepsError(f"{platform!r} is not of the form OS/ARCH, such as {DEFAULT_PLATFORM}")
    for part, name, known in (system, "OS", _SYSTEMS), (architecture, "ARCH", _ARCHITECTURES):
        if part not in known:
            raise GodepsError(f"unknown {name} {part!r}; {did_you_mean(part, known)}")
    return platform


def check_tag(tag: str) -> str:
    """Return the tag if it is well formed, or raise GodepsError."""
    if not TAG.fullmatch(tag.removeprefix("!")):
        raise GodepsError(f"{tag!r} is no build tag: these hold letters, digits, '_' and '.'")
    return tag
