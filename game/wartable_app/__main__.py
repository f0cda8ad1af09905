"""`python -m wartable_app` is the `wartable` command."""

import sys

from wartable_app.cli import main

if __name__ == "__main__":
    sys.exit(main())
