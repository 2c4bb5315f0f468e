"""Bring the Russian catalogue up to date: `python -m tests.wording.catalogue`."""

import ast
import io
import sys
from importlib import import_module
from inspect import cleandoc
from pathlib import Path

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import encounter
from encounter import cli
from encounter.cli.localising import PLACEHOLDER, localised
from encounter.wording.vocabulary import LOCALE

PACKAGE = Path(encounter.__file__).parent
FOLDER = Path(LOCALE, "ru", "LC_MESSAGES")
OURS = FOLDER / "encounter.po"

MARKERS = {"_": None, "N_": None, "plural": (1, 2)}


def _python(file, markers, _comment_tags, **_options):
    """Babel's own extractor misses a call that is inside an f-string or another marked call."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        marker = getattr(call.func, "id", None)
        if marker in markers and isinstance(call.args[0], ast.Constant):
            yield call.lineno, marker, tuple(getattr(one, "value", None) for one in call.args), []


EXTRACTORS = [("**.py", _python), ("**.html", "jinja2"), ("**.jinja", "jinja2")]


def in_source():
    """Each marked message of the code and the templates, with its file."""
    strict = {pattern: {"silent": "false"} for pattern, _method in EXTRACTORS}
    for file, _line, message, _comments, _context in extract_from_dir(
        PACKAGE, EXTRACTORS, strict, MARKERS
    ):
        yield message, file


def in_help():
    """What `--help` shows: docstrings, options, and the placeholders of usage lines."""
    yield from _help_of(cli.encounter, "cli/__init__.py")
    for module in cli.MODULES:
        for member in vars(import_module(f"encounter.cli.{module}")).values():
            if isinstance(member, click.Command):
                yield from _help_of(member, f"cli/{module}.py")


def _help_of(command, file):
    context = click.Context(command)
    params = localised(command).params
    usage = " ".join(command.collect_usage_pieces(context))
    options = [param for param in params if isinstance(param, click.Option)]
    usage += "".join(f" {one.make_metavar(context)}" for one in options if not one.is_flag)
    texts = [cleandoc(command.help), *(one.help for one in options), *PLACEHOLDER.findall(usage)]
    return [(text, file) for text in texts if text]


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated():
    """The messages in use today, with the translations that they have."""
    old = read(OURS)
    new = Catalog(fuzzy=False, header_comment=old.header_comment)
    new.mime_headers = old.mime_headers
    for text, file in (*in_source(), *in_help()):
        if text not in new:
            known = old.get(text)
            new.add(text, known and known.string, [(file, None)])
    return new


def untranslated(catalogue):
    return [message.id for message in catalogue if message.id and not all(forms(message.string))]


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def compiled(catalogue):
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def save(catalogue):
    with OURS.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)
    for path in FOLDER.glob("*.po"):
        path.with_suffix(".mo").write_bytes(compiled(read(path)))


if __name__ == "__main__":
    catalogue = updated()
    save(catalogue)
    for message in untranslated(catalogue):
        print(f"To translate: {message!r}")
    sys.exit(bool(untranslated(catalogue)))
