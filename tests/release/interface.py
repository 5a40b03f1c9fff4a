"""Describes the public interface as sets of facts, so that a later release can be held to an earlier one."""

import inspect
import re
import subprocess

import batch
import batch.testing
from batch._api import hookspecs

COMMANDS = ("run", "check", "grade", "judge", "convert", "schema", "plugins", "new", "play")


def parameters(function):
    """Each parameter, as a caller depends on it. Only one that can be given by position has a position."""
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else f"{each.kind.name.lower()} {position}"
        is_required = each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        yield f"{each.name}, {place}, {'required' if is_required else 'optional'}"


def members(name, thing):
    yield name
    if inspect.isfunction(thing):
        yield from (f"{name}({parameter})" for parameter in parameters(thing))
    elif inspect.isclass(thing):
        for key, member in vars(thing).items():
            if not key.startswith("_") or (key == "__init__" and not getattr(thing, "_is_protocol", False)):
                yield from members(f"{name}.{key}", getattr(member, "__func__", member))


def names():
    for module in (batch, batch.testing):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))


def hooks():
    for name, hook in vars(hookspecs).items():
        if name.startswith("batch_"):
            yield from (name, *(f"{name}({parameter})" for parameter in inspect.signature(hook).parameters))


def flags(program):
    for command in COMMANDS:
        shown = subprocess.run([*program, command, "--help"], capture_output=True, text=True).stdout
        yield from (f"{command} {flag}" for flag in set(re.findall(r"(?m)(?:^  |, )(--[a-z-]+)", shown)))
