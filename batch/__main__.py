"""The program: `batch`, `puzzle-batch` and `python -m batch`."""

import gc
import sys

_INTERRUPTED = 130


def main() -> int:
    # Imports make many objects and no garbage. Not to search them, then or at the exit, saves a tenth of a short run.
    gc.set_threshold(50_000)
    try:
        from batch._cli.main import main

        return main()
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(main())
