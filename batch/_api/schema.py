"""Access to the schemas that ship with the product."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any


def builtin_schema(name: str) -> dict[str, Any]:
    """A fresh copy of `schemas/NAME.json`."""
    folder = Path(import_module("batch_schemas").__path__[0])
    schema: dict[str, Any] = json.loads((folder / f"{name}.json").read_bytes())
    return schema
