"""Where the standalone build starts, and each of its worker processes too."""

import io
import os
import sys
from collections.abc import MutableMapping
from contextlib import redirect_stderr
from multiprocessing import freeze_support


def restore_library_path(environment: MutableMapping[str, str]) -> None:
    """Keep our libraries from the browser and the file manager. This process has read the path."""
    if (original := environment.pop("LD_LIBRARY_PATH_ORIG", None)) is None:
        environment.pop("LD_LIBRARY_PATH", None)
    else:
        environment["LD_LIBRARY_PATH"] = original
    # So each of our own workers has to set it up again.
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def start() -> int:
    from wartable_app.cli import main

    if sys.stderr:
        return main()
    # With no console, a file that cannot be opened would be refused in silence.
    with redirect_stderr(io.StringIO()) as complaints:
        try:
            code = main()
        except SystemExit as stop:  # As for a mistake in the arguments.
            code = stop.code if isinstance(stop.code, int) else int(bool(stop.code))
    if code and complaints.getvalue():
        import pygame

        pygame.display.message_box("Wartable", complaints.getvalue(), message_type="error")
    return code


if __name__ == "__main__":
    freeze_support()
    if sys.platform == "linux":
        restore_library_path(os.environ)
    sys.exit(start())
