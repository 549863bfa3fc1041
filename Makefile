PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test coverage lint pictures pins

install: .venv/installed

.venv/installed: requirements.txt requirements-dev.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -r requirements-dev.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

demo: install
	$(BIN)/pse demo

# At the lowest priority throughout, or the product's workers would wait behind other tests.
test: install
	nice -n 19 $(BIN)/python $(MEASURED) -m pytest -n 3 --dist loadgroup $(ARGS)

# SlipCover, because tracing would double the time. Numba cannot compile a kernel that it has rewritten.
coverage: install
	$(MAKE) test MEASURED="-m slipcover --branch --json --out .coverage.json \
		--source ontology,narrative,similarity,patterns,pse_reporting --omit '*/migrations/*,*_kernels.py'" \
		ARGS="-p tests.rare_probe_removal $(ARGS)"
	$(BIN)/python tests/coverage_floor.py .coverage.json

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --lint
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

# Needs Chromium.
pictures: install
	$(BIN)/python -m docs.take_pictures

# Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements.txt | grep -vxFf requirements.txt > requirements-dev.txt
