PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test coverage lint flash pictures clean

play: .venv/has-game
	$(BIN)/tetris play $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest -n auto $(ARGS)

coverage: .venv/has-dev
	$(BIN)/pytest -n auto --cov --cov-report=term-missing:skip-covered $(ARGS)

lint: .venv/has-dev
	$(BIN)/python scripts/lint.py
	$(BIN)/python -m scripts.lint_page

flash: .venv/has-game
	$(BIN)/tetris flash $(ARGS)

pictures: .venv/has-game
	$(BIN)/python -m scripts.pictures

clean:
	rm -rf .venv .cache build dist .coverage* .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find . -name __pycache__ -prune -exec rm -rf {} +

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed; name one, as in: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	@touch $@

.venv/has-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e ".[dev]"
	@touch $@ .venv/has-game
