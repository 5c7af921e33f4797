PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.PHONY: run demo test test-browsers lint format bench

run: .venv/has-run
	$(BIN)/scorekeeper serve $(ARGS)

demo: .venv/has-run
	$(BIN)/scorekeeper demo $(ARGS)

test: .venv/has-test
	$(PYTEST) -m "not browser_or_postgres" $(ARGS)

test-browsers: .venv/has-test
	$(PYTEST) -m browser_or_postgres $(ARGS)

lint: .venv/has-lint node_modules/has-linters
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc --checkJs
	npx --no-install tsc --checkJs --project static/worker

format: .venv/has-lint node_modules/has-linters
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx --no-install biome check --write

bench: .venv/has-test
	$(BIN)/python -m benchmarks.pad
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.server
	$(BIN)/python -m benchmarks.meld_search
	$(BIN)/python -m benchmarks.declarations
	$(BIN)/python -m benchmarks.importing

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Scorekeeper needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@

node_modules/has-linters: package.json
	npm install --no-package-lock
	@touch $@
