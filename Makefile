PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/.ready
# Many tests start a new Python, which would otherwise compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: venv demo test pytest lint format docs oracles constraints

venv: $(READY)

$(READY): pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[local,ray]" --group dev
	$(BIN)/python -m compileall -q server tools validators
	touch $@

demo: venv
	$(BIN)/python examples/demo.py

# The type check uses one core, so the tests run beside it.
test: venv
	$(MAKE) --no-print-directory --jobs 2 lint pytest

# One process for each core, so PyTorch keeps to one thread. A file's tests stay together, to share their models.
pytest: venv
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: venv
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: venv
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Rewrites the generated pages and the schema snapshots. The tests fail while they are stale.
docs: venv
	$(BIN)/python -m docs.generate

# Installs the real loaders (Debian and npm), asks them about damaged messages and records their answers.
oracles: venv
	sh tests/oracles/install.sh
	$(BIN)/python -m tests.oracles

# Pins what is installed now, by name and version alone.
constraints:
	$(BIN)/python -m pip list --format freeze --exclude mtprobe --exclude pip | sed 's/+.*//' > constraints.txt
