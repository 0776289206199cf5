# make run: start the bot, or the demo if there is no token.  make demo, make test, make lint: as named.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
HAS_NO_TOKEN := from hosting.settings import Settings, environment; exit(bool(Settings.from_env(environment()).token))

.PHONY: run demo test lint

run: $(VENV)/run-installed
	@if $(BIN)/python -c '$(HAS_NO_TOKEN)' 2>/dev/null; then \
		echo 'There is no DISCORD_TOKEN yet, so this starts the demo. To play on Discord:'; \
		echo '  1. Create an application at https://discord.com/developers/applications'; \
		echo '  2. On its Bot page, click Reset Token and copy the token.'; \
		echo '  3. Copy .env.example to .env, paste the token after DISCORD_TOKEN=, and run make run again.'; \
		exec $(BIN)/python bot.py demo; \
	fi; \
	exec $(BIN)/python bot.py

demo: $(VENV)/run-installed
	@exec $(BIN)/python bot.py demo

test: $(VENV)/dev-installed
	$(BIN)/python -m pytest -n auto --maxprocesses 4

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/run-installed: EXTRAS = demo,postgres
$(VENV)/dev-installed: EXTRAS = dev
$(VENV)/%-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing into $(VENV), which takes a minute the first time'
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$(EXTRAS)]'
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Wildcard needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
