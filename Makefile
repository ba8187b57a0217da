# Needs only Python 3.11+ and make: uv and the locked dependencies are installed into this folder.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked
NPM := $(RUN) python -m tools.npm

.PHONY: run test lint lint-types lint-rest schema baseline conformance soak upgrade lowest bench calibration browsers client-package clients agent tools deploy image package

run: $(UV)
	$(RUN) --no-dev piggery serve $(ARGS)

test: lint
	$(RUN) pytest -n 3 --dist worksteal $(ARGS)

# mypy takes longer than all the rest, which run beside it.
lint: $(UV)
	$(UV) sync --locked
	$(MAKE) --no-print-directory -j 2 lint-types lint-rest

lint-types: $(UV)
	$(RUN) mypy

lint-rest: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) lint-imports
	$(NPM) run lint

schema: $(UV)
	$(RUN) python -m piggery_schema schema
	$(NPM) run generate

# Once for each release: what all later ones must stay compatible with.
baseline: schema
	$(RUN) python -m tests.promises.take

conformance: $(UV)
	PIGGERY_LONG_TESTS=1 $(RUN) pytest -n 2 --pyargs piggery_schema.conformance $(ARGS)

soak: $(UV)
	PIGGERY_LONG_TESTS=1 $(RUN) pytest -s tests/faults $(ARGS)
	PIGGERY_LONG_TESTS=1 $(RUN) pytest --timeout 1800 tests/schema/test_fuzzing.py $(ARGS)
	PIGGERY_LONG_TESTS=1 $(RUN) pytest -s --timeout 1800 tests/service/api/graphql/test_costly_documents.py $(ARGS)
	PIGGERY_TEST_API=graphql $(RUN) pytest -n 2 --dist worksteal \
		$(addprefix tests/service/, exports lobby matches operator players ratings reports) $(ARGS)
	for store in cluster sentinel valkey; do \
		PIGGERY_TEST_STORE=$$store $(RUN) pytest -n 2 --dist worksteal tests/service tests/faults/test_races.py $(ARGS) || exit; \
	done

# From each earlier release, built from git history, to this one.
upgrade: $(UV)
	$(RUN) pytest tests/promises/check_upgrade.py $(ARGS)

# The lowest versions that pyproject.toml allows, under the tests that lean most on each library.
LOWEST := build/lowest
LOWEST_TESTS := tests/clients/python/test_calls.py tests/engine/test_pettingzoo.py tests/schema/test_files.py \
	tests/promises/test_schemas.py tests/promises/test_stored_data.py \
	$(addprefix tests/service/, api/graphql api/test_http.py api/test_names.py api/test_origins.py \
	api/test_preconditions.py archive cli/test_arena.py cli/test_backups.py cli/test_verify.py players/test_sign_in.py \
	ratings/test_counting.py server storage/test_client.py storage/test_tls.py webhooks/test_webhooks.py)
lowest: $(UV)
	$(UV) venv --clear $(LOWEST)
	$(UV) pip install --python $(LOWEST) --resolution lowest-direct -r pyproject.toml --all-extras -e .
	$(UV) pip install --python $(LOWEST) jsonschema psutil pytest-timeout pytest-xdist
	$(LOWEST)/bin/python -m piggery_service.storage.embedded.conda_forge $(LOWEST)/conda/redis redis-server
	$(LOWEST)/bin/pytest -W ignore::DeprecationWarning $(LOWEST_TESTS) $(ARGS)

bench: $(UV)
	$(RUN) python -m tests.benchmarks $(if $(PEER),--peer $(PEER)) $(ARGS)

# The review's chances against the results of games between bots. It redraws the plot in docs/bots.md.
calibration: $(UV)
	nice $(RUN) python -m tests.benchmarks.calibration $(ARGS)

# The npm package piggery-client, as a file for `npm install`.
client-package: $(UV)
	mkdir -p dist
	$(NPM) pack --pack-destination $(CURDIR)/dist

# The table in WebKit and Firefox.
browsers: $(UV)
	$(RUN) --with "selenium>=4.30,<5" pytest tests/web/check_browsers.py $(ARGS)

deploy: $(UV)
	$(RUN) pytest tests/shipping/check_deploy.py tests/shipping/check_monitoring.py tests/shipping/check_backups.py $(ARGS)

clients: $(UV)
	$(RUN) pytest tests/shipping/check_clients.py tests/shipping/check_python_client.py $(ARGS)

# Trains the example's Drecksau agent, and tries it in the arena and on a server.
agent: $(UV)
	$(RUN) --with "scikit-learn>=1.5,<2" python -m pytest -s tests/shipping/check_agent.py $(ARGS)

tools image package: $(UV)
	$(RUN) pytest tests/shipping/check_$@.py $(ARGS)

$(UV):
	$(PYTHON) tools/get_uv.py
