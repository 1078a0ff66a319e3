# Each target sets up what it needs in .venv, so a fresh clone needs only Python 3.11+ and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests start godeps hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

# Where Debian's golang-github-aws-aws-sdk-go-dev puts it.
AWS_SDK_GO ?= /usr/share/gocode/src/github.com/aws/aws-sdk-go
SECONDS_EACH ?= 60
WINDOWS := .tools/windows

.PHONY: demo test lint bench fuzz windows clean

demo: $(VENV)/.run
	$(BIN)/godeps graph fixtures/go_src -o godeps.svg

test: $(VENV)/.dev
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/godeps docs --check

bench: $(VENV)/.run
	$(BIN)/python benchmarks/against_go_types.py $(AWS_SDK_GO)
	$(BIN)/python benchmarks/scaling.py

fuzz: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet atheris
	$(BIN)/python -m tests.fuzz.run $(SECONDS_EACH)

# It needs wine (Debian's wine and wine64) and micromamba.
windows: $(VENV)/.run $(WINDOWS)/.packages
	$(BIN)/python -m tests.windows.run $(WINDOWS)

clean:
	rm -rf $(VENV) .tools godeps.svg

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.run

$(WINDOWS)/python/python.exe:
	micromamba create --yes --quiet --platform win-64 --prefix $(abspath $(@D)) \
		--channel conda-forge python=3.13
# Wine 8 crashes when Python asks WMI for the system's version. Without it, Python asks otherwise.
	rm $(@D)/DLLs/_wmi.pyd

# Unlike pip, uv can choose the dependencies as another operating system would.
$(WINDOWS)/.packages: pyproject.toml | $(WINDOWS)/python/python.exe $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m uv pip install --quiet --python-platform windows --python-version 3.13 \
		--target $(WINDOWS)/python/Lib/site-packages --requirements pyproject.toml
	touch $@
