PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
READY_DEV := .venv/.ready-dev
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run demo test lint schema bench load faults fuzz screenshots

run: $(READY)  ## Serve on http://127.0.0.1:8000. ARGS=--lan lets phones in.
	@$(BIN)/python manage.py serve $(ARGS)

demo: $(READY)  ## Add a sample campaign, and print sign-in links for it.
	@$(BIN)/python manage.py demo $(ARGS)

test: $(READY_DEV)  ## Run the tests, on PostgreSQL if DATABASE_URL is set.
	$(BIN)/pytest $(ARGS)

lint: export TERRAMACHINA_DATA = .venv/data
lint: $(READY_DEV)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

schema: $(READY)  ## Write the character file's JSON Schema into the docs.
	$(BIN)/python -m sheets.transfer.character_file > docs/character.schema.json

bench: $(READY_DEV)  ## Time every page, action and command.
	@$(BIN)/python -m benchmarks $(ARGS)

load: $(READY_DEV)  ## Play many tables at once on loopback.
	@$(INSTALL) --editable '.[load]'
	@$(BIN)/python -m benchmarks.load $(ARGS)

faults: $(READY_DEV)  ## Kill the server, restart PostgreSQL and fill the disk, under writes.
	@$(BIN)/python -m benchmarks.faults $(ARGS)

fuzz: $(READY_DEV)  ## Send the API generated requests, and the importers damaged files.
	@$(BIN)/python -m benchmarks.fuzz $(ARGS)

screenshots: $(READY_DEV)  ## Retake the README's pictures. Needs Chromium and pdftoppm.
	$(BIN)/python -m docs.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(READY_DEV): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(READY)
