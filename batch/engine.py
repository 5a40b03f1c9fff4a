"""What a built-in plugin may use of the core, beyond the public names.

It is unstable: any release may change or remove any of these names. A plugin of your own should not import it.
"""
# mypy: implicit-reexport
# ruff: noqa: F401

from batch._api.answer import text_value
from batch._api.declarations import ProductCommand
from batch._api.diagnostic import Findings, about, in_order, nearest, os_reason
from batch._api.text import decode, guess_encoding
from batch._cli import ExitCode
from batch._cli.parser import Parser
from batch._cli.terminal import json_output, say
from batch._core.discover import named_inputs
from batch._core.flags import shared_flags
from batch._core.library import open_session
from batch._core.session import Session
from batch._output.folder import OutputFolder
from batch._output.journal import JOURNAL_SUFFIX
from batch._pipeline.attempt import Attempt
from batch._pipeline.files import check_size, encode, is_under, read_limited, walk
from batch._pipeline.inputs import Input, common_start, extension, hashed, is_hidden, is_readme, output_name, portable
from batch._pipeline.options import check_encoding, check_positive
from batch._pipeline.read import GENERIC_EXTENSIONS, choose_format
from batch._pipeline.record import Record, diagnostic_json
from batch._pipeline.render import render
from batch._pipeline.settings import CONFIG_NAME, matches
from batch._pipeline.task import Task
from batch._pipeline.validate import read_key
from batch._pipeline.write import Writer
from batch._plugins.registry import PluginFault, Registry
from batch._system import relative_path
from batch._system.capacity import worker_count
from batch._system.groups import start_group
