name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: .ci/run
        # Ubuntu lets only a packaged browser start its sandbox.
        env: {DECKWRIGHT_BROWSER: google-chrome}

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: python -m pip install -e ".[dev]"
      # Both systems come with Chrome, so a test that finds no browser fails.
      - run: python -m pytest
