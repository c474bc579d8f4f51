PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --frozen

.PHONY: demo test lint check-package setup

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

setup: $(UV)
	@sh .ci/system-packages run
	$(UV) sync --quiet --locked --all-extras

$(UV):
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/system-packages venv
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
