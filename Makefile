# make        sets everything up and builds both bundled decks into output/
# make test   sets everything up and runs the tests
# make check  runs ruff, mypy and import-linter

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: build test check pango pins

build: pango
	$(BIN)/cardforge build

test: .venv/dev-ready pango
	$(BIN)/pytest --numprocesses auto --dist loadfile

check: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pango: .venv/ready
	@sh scripts/pango.sh $(BIN)/python

# Later versions of pikepdf have no wheels for Intel Macs or older macOS.
HELD := pikepdf==10.13.0.post1

# Writes the newest versions that pyproject.toml allows into constraints.txt.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --disable-pip-version-check '.[dev,cluster,bench]' $(HELD)
	build/pins/bin/python -m pip list --format freeze --exclude cardforge --exclude pip --exclude setuptools > constraints.txt

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "cardforge needs Python 3.11 or later. Install it, then run: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv
	$(PIP) --constraint constraints.txt --editable .
	@touch $@

.venv/dev-ready: .venv/ready
	$(PIP) --constraint constraints.txt --editable '.[dev,cluster]'
	@touch $@
