# Needs only Python 3.11 or later. To choose one: make PYTHON=python3.13
ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
# Without its hook, the build needs no second copy of Numba, and leaves the kernels for later.
INSTALL := HATCH_BUILD_NO_HOOKS=true $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNELS := $(BIN)/python -m tictacflow.kernels.preparing
FINISH := $(KERNELS) && { $(BIN)/python -m compileall -qq .venv; touch .venv/.installed; }

.PHONY: install play site test quick lint clean

install: .venv/.installed

# The game starts at once, and the rest of the install goes on behind it.
play: .venv/.playable
	@test .venv/.installed -nt $< || nice sh -c '$(FINISH)' </dev/null >/dev/null 2>&1 &
	@$(BIN)/tictacflow

# This one also needs Node.
# With SERVER=https://games.example.org, Invite a friend goes to that server.
site: .venv/.installed-dev node_modules/.installed
	$(BIN)/python tools/site/build.py site $(if $(SERVER),"$(SERVER)")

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
	@echo "Making a place for Tic-Tac-Flow in .venv. This is done only once."
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/.playable: pyproject.toml .venv/.created
	@echo "Downloading and installing the libraries that it needs, about 90 MB."
	@$(INSTALL) --no-compile --editable ".[kernels]"
	@touch $@

.venv/.installed: .venv/.playable
	@echo "Compiling the computer player, which takes about half a minute."
	@$(FINISH)

.venv/.installed-%: pyproject.toml .venv/.created
	$(INSTALL) --editable ".[$*]"
	$(KERNELS)
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
