PYTHON ?= python3
BIN := .venv/bin
UV := $(or $(shell command -v uv),$(BIN)/uv)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate pyproject.toml
CHECK_PYTHON := import sys; sys.version_info >= (3, 11) or sys.exit( \
	"Scorekeeper needs Python 3.11 or newer, not %d.%d. Name one: make run PYTHON=python3.13" \
	% sys.version_info[:2])
SCRIPTS := --ignore=pocket/bridge/templates static/js tests/js pocket

# worksteal keeps neighbouring tests in one process, so that what they share is set up once.
# Without bytecode, each of the dozens of processes would compile the package and the tests.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal -rs

.PHONY: run quick test lint format lock messages bench pocket

run: .venv/run-installed
	@$(BIN)/scorekeeper serve $(ARGS)

quick: lint
	$(PYTEST) --numprocesses auto -m "not slow" $(ARGS)

# One worker more than there are cores, since many of these tests wait for a poll or a lock.
test: .venv/dev-installed
	@$(MAKE) --no-print-directory --jobs 2 lint .venv/pocket/built
	$(PYTEST) --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(ARGS)

pocket: .venv/pocket/built
	$(BIN)/python -m pocket.build.site .venv/pocket dist/pocket

bench: .venv/pocket/built
	$(BIN)/python -m benchmarks.speed $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet --rules-include=eqeqeq $(SCRIPTS)
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --line-width=100 --check $(SCRIPTS)

format: .venv/dev-installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --line-width=100 $(SCRIPTS)

# Brings each catalogue's messages up to date with the source. It translates nothing.
messages: .venv/dev-installed
	$(BIN)/pybabel --quiet extract -F pyproject.toml --add-location file -o .venv/messages.pot .
	for file in scorekeeper/translations/*.po; do \
		$(BIN)/pybabel --quiet update -i .venv/messages.pot -o $$file -l $$(basename $$file .po) \
			--ignore-obsolete --ignore-pot-creation-date; \
	done

# The container's lock has hatchling too, so that building the package fetches nothing unlocked.
lock: | .venv/created $(UV)
	$(COMPILE) --extra postgres --group dev --output-file requirements-dev.lock $(ARGS)
	$(COMPILE) --constraints requirements-dev.lock --output-file requirements.lock $(ARGS)
	echo hatchling | $(COMPILE) - --extra postgres --constraints requirements-dev.lock \
		--output-file requirements-container.lock $(ARGS)

# A .venv that an old Python made, or that was left half made, is replaced.
.venv/created:
	@$(BIN)/python -c 'import pip; $(CHECK_PYTHON)' 2>/dev/null || \
		{ $(PYTHON) -c '$(CHECK_PYTHON)' && $(PYTHON) -m venv --clear .venv; }
	@touch $@

$(BIN)/uv: .venv/created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	@touch $@

.venv/run-installed: requirements.lock pyproject.toml .venv/created | $(UV)
	$(INSTALL) --compile-bytecode --requirements requirements.lock
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/dev-installed: requirements-dev.lock .venv/run-installed
	$(INSTALL) --compile-bytecode --requirements requirements-dev.lock
	@touch $@

.venv/pocket/built: .venv/dev-installed $(wildcard pocket/build/*.* pocket/build/in_pyodide/*.py)
	$(BIN)/python -m pocket.build.runtime .venv/pocket
	@touch $@
