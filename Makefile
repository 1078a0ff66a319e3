# Each target sets up what it needs in .venv, so a fresh clone needs only Python 3.11+ and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The tests start godeps hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

# Where Debian's golang-github-aws-aws-sdk-go-dev puts it.
AWS_SDK_GO ?= /usr/share/gocode/src/github.com/aws/aws-sdk-go
SECONDS_EACH ?= 60

.PHONY: demo test lint bench fuzz clean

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
