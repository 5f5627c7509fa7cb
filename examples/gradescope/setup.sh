#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder. Zip it with run_autograder and a wheel of
# Tic-Tac-Flow, which `python -m pip wheel --no-deps .` makes. Choose a base image with Python 3.11
# or later, such as Ubuntu 24.04.
set -euo pipefail
apt-get update
apt-get install -y python3-venv
python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/tictacflow-*.whl
