#!/bin/sh
# The autograder zip holds this file, run_autograder, puzzles/ and a copy of the folder puzzle-batch/.
set -e
python=python3
# The default image has Python 3.10, and its Ubuntu offers 3.11 beside it.
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get update
# Add the compilers of your course's other languages: default-jdk-headless, fp-compiler, mono-mcs.
apt-get install -y "$python" "$python-venv" build-essential
"$python" -m venv /opt/puzzle-batch
/opt/puzzle-batch/bin/pip install /autograder/source/puzzle-batch
ln -s /opt/puzzle-batch/bin/puzzle-batch /usr/local/bin/
