"""`python -m mtprobe_server`, for where the `mtprobe` script is not on the path."""

import sys

from mtprobe_server.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
