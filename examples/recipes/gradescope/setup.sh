#!/bin/sh
# The autograder zip holds this file, run_autograder, puzzles/ and a copy of the folder puzzle-batch/.
# Choose a base image whose python3 is 3.11 or later.
set -e
apt-get install -y python3-venv
python3 -m venv /opt/puzzle-batch
/opt/puzzle-batch/bin/pip install /autograder/source/puzzle-batch
ln -s /opt/puzzle-batch/bin/puzzle-batch /usr/local/bin/
