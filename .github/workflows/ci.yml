name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged # Bubblewrap makes namespaces of its own.
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run

  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-artifact@v7
        with:
          name: wheel
          path: dist/*.whl

  systems:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.14" }
          - { os: ubuntu-24.04-arm, python: "3.11" }
          - { os: windows-latest, python: "3.11" }
          - { os: windows-11-arm, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
          - { os: macos-latest, python: "3.14" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: wheel
          path: dist
      - run: python .ci/check_wheel.py dist/*.whl
      - run: python -m pip install "$(echo dist/*.whl)[test]"
      - run: python -m pytest -n 2 --ignore tests/page
