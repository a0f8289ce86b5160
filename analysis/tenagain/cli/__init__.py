"""The `tenagain` command. Results go to stdout, and everything else to stderr."""

import os
import sys

from tenagain.cli.app import app
from tenagain.cli.terminal import BAD_INPUT, complain, show_log
from tenagain.files.errors import InputError


def main() -> None:
    show_log()
    try:
        try:
            app(prog_name="tenagain")
        finally:
            sys.stdout.flush()
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
