PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt
# pip leaves compiling to the first import. Without its files, every process would compile pandas again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: app report notebook test thorough quick pytest lint bench

app: .venv/installed-app
	$(BIN)/tenagain app

report: .venv/installed
	$(BIN)/tenagain report --out reports

notebook: .venv/installed-notebook
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks/1_first_tour.ipynb $(if $(filter 0,$(shell id -u)),--allow-root)

test: .venv/installed-dev
	$(MAKE) --jobs 2 kernels-witcher kernels-starwars lint kernels-pig
	$(MAKE) pytest

quick: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not slow and not thorough" tests

# The order is that of tests/conftest.py. Otherwise the files with few tests go last, and those are the slowest.
pytest: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder -m "not thorough"

thorough: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 -m thorough tests

kernels-%: .venv/installed-dev
	$(BIN)/python tests/compile_kernels.py $*

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/installed-%: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable ".[$*]"
	touch $@ .venv/installed
