"""Fuzz with atheris: python -m tests.fuzz.run SECONDS [TARGET...]

An input that fails is left in build/fuzz. Once it is mended, keep it in test_finds.py.
"""

import importlib
import pkgutil
import subprocess
import sys

import atheris

with atheris.instrument_imports(include=["godeps"]):
    from godeps import golang, readers
    from tests.fuzz.targets import TARGETS

    # Modules that godeps imports on demand would escape the instrumentation.
    for package in golang, readers:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)

from tests.support.trees import REPOSITORY, write_tree


def fuzz(seconds, name):
    target, folder = TARGETS[name], REPOSITORY / "build" / "fuzz" / name
    words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words.split())
    seeds = {f"corpus/seed-{number}": seed for number, seed in enumerate(target.seeds())}
    write_tree(folder, {**seeds, "words": "".join(f'"{word}"\n' for word in words)})
    flags = [f"-max_total_time={seconds}", "-timeout=10", f"-dict={folder}/words"]
    atheris.Setup([name, f"{folder}/corpus", f"-artifact_prefix={folder}/", *flags], target.check)
    atheris.Fuzz()


if __name__ == "__main__":
    seconds, *names = sys.argv[1:]
    if len(names) == 1:
        fuzz(seconds, names[0])
    # A fuzzer ends its process, so each gets its own.
    command = [sys.executable, "-m", "tests.fuzz.run", seconds]
    failed = [name for name in names or TARGETS if subprocess.run([*command, name]).returncode]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
