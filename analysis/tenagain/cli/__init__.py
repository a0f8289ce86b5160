"""The `tenagain` command. Results go to stdout, and everything else to stderr."""

import sys

from tenagain.cli.interrupts import stopping_on_ctrl_c


def main() -> None:
    with stopping_on_ctrl_c():
        from tenagain.cli.app import app
        from tenagain.cli.terminal import BAD_INPUT, complain, flush, show_log
        from tenagain.files.errors import InputError

        show_log()
        try:
            try:
                app(prog_name="tenagain")
            finally:
                flush()
        except (InputError, OSError, MemoryError) as error:
            complain(error)
            sys.exit(BAD_INPUT)
