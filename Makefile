# Needs only Python 3.11+ and make: uv and the locked dependencies are installed into this folder.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked

.PHONY: run test conformance lint schema

run: $(UV)
	$(RUN) --no-dev piggery serve $(ARGS)

test: lint
	$(RUN) pytest -n 2 --dist worksteal $(ARGS)

conformance: $(UV)
	PIGGERY_LONG_TESTS=1 $(RUN) pytest -n 2 --pyargs piggery_schema.conformance $(ARGS)

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

schema: $(UV)
	$(RUN) python -m piggery_schema schema

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.9'
