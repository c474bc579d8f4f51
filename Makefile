PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --no-sync

.PHONY: demo test lint check-package notebooks notebook-outputs docs setup

demo: setup
	$(RUN) execlave-reports demo

test: setup
	@sh .ci/system-packages test
	$(RUN) pytest -n auto

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) sqlfluff lint queries
	$(RUN) lint-imports --no-logo

check-package: setup
	.ci/check-package

notebooks: setup
	$(RUN) jupyter lab notebooks/1-unconfirmed-actions.ipynb --ServerApp.root_dir=. \
		--LabApp.news_url=None --LabApp.extension_manager=readonly \
		--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate

notebook-outputs: setup
	$(RUN) python notebooks/refresh.py

docs: setup
	$(RUN) python docs/python_reference.py

setup: $(UV)
	@sh .ci/system-packages run
	$(UV) sync --quiet --locked --all-extras

$(UV):
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/system-packages venv
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
