"""`mtprobe serve`: the MCP server."""

import gc
import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mtprobe import InputError
from mtprobe.caller import current_caller
from mtprobe_server.cli.status import Exit
from mtprobe_server.toolsets import DEFAULT_TOOLSET, add_toolset_flag


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--root",
        action="extend",
        nargs="+",
        metavar="FOLDER",
        help="Folders that tools may read; relative paths start at the first. Default: this one.",
    )
    add_toolset_flag(parser)
    parser.add_argument("--http", action="store_true", help="Serve HTTP at /mcp instead of stdio.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="Address to listen on. Any but loopback needs MTPROBE_HTTP_TOKEN."
    )
    parser.add_argument("--port", type=int, default=8000, help="Default: 8000. 0 picks a free one.")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="Another name that clients reach it by.",
    )


def execute(options: Namespace) -> Exit:
    logging.basicConfig(level=logging.WARNING)
    roots = [Path(root).expanduser() for root in options.root or ["."]]
    for root in roots:
        if not root.is_dir():
            raise InputError(f"--root: {root} is not a folder.")
    with _kept_for_good():
        from mtprobe_server.serving.app import MtprobeServer
        from mtprobe_server.serving.transports import serve_http, serve_stdio

        server = MtprobeServer(roots, current_caller().config_path, options.toolset or DEFAULT_TOOLSET)
    if options.http:
        serve_http(server, options.host, options.port, options.allow_host)
    else:
        serve_stdio(server)
    return Exit.FINE


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """What is loaded here is never garbage. Searching it slows the start, and later stalls calls."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
