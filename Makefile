PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),$(BIN)/uv)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate pyproject.toml

# worksteal keeps a file's tests in one process, so that the server they share starts once.
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal -rs

.PHONY: run quick test lint format lock messages bench

run: .venv/run-installed
	@$(BIN)/scorekeeper serve --trust-localhost $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: lint
	$(PYTEST) $(ARGS)

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks.speed $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet --rules-include=eqeqeq static/js tests/js
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --line-width=100 --check static/js tests/js

format: .venv/dev-installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --line-width=100 static/js tests/js

# Brings each catalogue's messages up to date with the source. It translates nothing.
messages: .venv/dev-installed
	$(BIN)/pybabel --quiet extract -F pyproject.toml --add-location file -o .venv/messages.pot .
	for file in scorekeeper/translations/*.po; do \
		$(BIN)/pybabel --quiet update -i .venv/messages.pot -o $$file -l $$(basename $$file .po) \
			--ignore-obsolete --ignore-pot-creation-date; \
	done

lock: | .venv/pyvenv.cfg $(UV)
	$(COMPILE) --extra postgres --group dev --output-file requirements-dev.lock $(ARGS)
	$(COMPILE) --constraints requirements-dev.lock --output-file requirements.lock $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

$(BIN)/uv: | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/run-installed: requirements.lock pyproject.toml | .venv/pyvenv.cfg $(UV)
	$(INSTALL) --compile-bytecode --requirements requirements.lock
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/dev-installed: requirements-dev.lock .venv/run-installed
	$(INSTALL) --compile-bytecode --requirements requirements-dev.lock
	@touch $@
