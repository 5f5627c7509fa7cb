# Needs only Python 3.11 or later. To choose one: make PYTHON=python3.13
ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: install play site test quick lint clean

install: .venv/.installed

play: .venv/.installed
	@$(BIN)/tictacflow

# This one also needs Node.
site: .venv/.installed-dev node_modules/.installed
	$(BIN)/python tools/site/build.py site

test: .venv/.installed-test
	$(BIN)/python -m pytest -n 3 --dist worksteal

quick: .venv/.installed-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow"

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

clean:
	rm -rf .venv .hypothesis .mypy_cache .pytest_cache .ruff_cache node_modules site
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

.venv/.created:
	@$(PYTHON) -c "import sys; sys.exit('Python 3.11 or later is needed.' if sys.version_info < (3, 11) else 0)"
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.installed: pyproject.toml .venv/.created
	$(INSTALL) .
	@touch $@

.venv/.installed-%: pyproject.toml .venv/.created
	$(INSTALL) ".[$*]"
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
