"""The `deckwright` program."""

import gc
import os
import signal
import sys

from deckwright.model.progress import Terminated


def _terminate(number: int, frame: object) -> None:
    # `timeout` sends it twice, and the second would cut short the clearing up.
    signal.signal(number, signal.SIG_IGN)
    raise Terminated(128 + number)


def main() -> None:
    # A large pool is many small objects and no garbage; at the default rate, collecting takes a third of the time.
    # Commands that run for long collect for themselves.
    gc.set_threshold(5_000_000, 50, 50)
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Unwinding, as for Ctrl-C, ends the workers and clears away half-written files.
    signal.signal(signal.SIGTERM, _terminate)
    # A fit's matrices are so small that numpy's threads would only wait for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from deckwright.commands.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
