"""The `sabretache` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command deals with Ctrl-C itself, and would wait for ever on Python's handler.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["sabretache", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
