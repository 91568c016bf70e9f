"""The MCP server: each tool of `mtprobe`, called in a thread and trimmed to fit a context window."""

import contextlib
import json
import logging
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anyio
from anyio.lowlevel import current_token
from mcp.extensions.skills.server import Skills
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.stdio import stdio_server
from mcp.types import CallToolResult, TextContent, Tool

import mtprobe
from mtprobe.caller import Caller, calling_as
from mtprobe_server.schemas import find_tool, input_schema
from mtprobe_server.serving.definitions import (
    TOOL_NAMES,
    definition,
    instructions,
    server_defaults,
)
from mtprobe_server.serving.paging import fit_result
from mtprobe_server.serving.trimming import clip
from mtprobe_server.serving.wire import CLIENT_GONE, HALF_CHARACTER, MarkedLines
from mtprobe_server.toolsets import DEFAULT_TOOLSET, TOOLSETS

# Most threads only wait on a run, and must not leave a quick call queueing behind them.
_THREADS = 512
_ERROR_CHARACTERS = 1200

_log = logging.getLogger(__name__)


class MtprobeServer(MCPServer[None]):
    """Replaces the SDK's tool handling, which drops unknown arguments and emits schemas that hosts refuse."""

    def __init__(
        self, roots: Sequence[Path], config_path: Path | None = None, toolset: str = DEFAULT_TOOLSET
    ) -> None:
        offered = TOOLSETS[toolset]
        super().__init__(
            "mtprobe",
            instructions=instructions(offered),
            version=mtprobe.__version__,
            extensions=[Skills(*offered.skill_folders())],
            log_level=None,
        )
        self._roots = tuple(root.resolve() for root in roots)
        self._config_path = config_path
        self._definitions = {name: definition(name) for name in TOOL_NAMES if offered.has_tool(name)}
        self._threads = anyio.CapacityLimiter(_THREADS)

    async def list_tools(self) -> list[Tool]:
        return list(self._definitions.values())

    async def run_stdio_async(self) -> None:
        # Read through a copy, and leave nothing on descriptor 0 for a child or a library to take.
        with (
            open(os.dup(0), encoding="utf-8", errors="replace", closefd=False) as wire,
            Path(os.devnull).open("rb") as nothing,
        ):
            os.dup2(nothing.fileno(), 0)
            async with stdio_server(MarkedLines(wire)) as (heard, said):
                server = self._lowlevel_server
                await server.run(heard, said, server.create_initialization_options())

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult:
        if name not in self._definitions:
            return _error(f"There is no tool {name[:60]!r}. The tools are: {', '.join(self._definitions)}.")
        progress = _Progress(context)
        caller = Caller(
            self._roots,
            self._config_path,
            isolate_models=True,
            on_progress=progress.report,
            is_withdrawn=progress.is_withdrawn,
        )
        try:
            return await anyio.to_thread.run_sync(
                _answer, caller, name, arguments, abandon_on_cancel=True, limiter=self._threads
            )
        finally:
            progress.nobody_waits.set()


class _WithdrawnError(BaseException):
    """The client no longer waits for this call."""


class _Progress:
    """Carries a tool thread's progress to the client, and the client's cancellation back."""

    def __init__(self, context: Context[None, Any] | None) -> None:
        self.nobody_waits = threading.Event()
        self._context = context
        self._loop = current_token()
        self._reported = -1
        # Under the older protocols the SDK lets a call go on when its HTTP client is gone.
        request = context.request_context.request if context else None
        self._client_gone = getattr(request, "scope", {}).get(CLIENT_GONE, self.nobody_waits)

    def is_withdrawn(self) -> bool:
        return self.nobody_waits.is_set() or bool(self._client_gone.is_set())

    def report(self, done: int, total: int) -> None:
        if self.is_withdrawn():
            raise _WithdrawnError
        # The protocol wants each notification to be ahead of the last.
        if self._context and total and done > self._reported:
            self._reported = done
            anyio.from_thread.run(self._context.report_progress, done, total, token=self._loop)


def _answer(caller: Caller, name: str, arguments: dict[str, Any]) -> CallToolResult:
    try:
        with calling_as(caller):
            arguments = server_defaults(name) | _as_meant(name, arguments)
            payload = fit_result(name, arguments, find_tool(name)(**arguments))
    except mtprobe.MtprobeError as error:
        return _error(str(error))
    except _WithdrawnError:
        return _error("The call was cancelled.")
    except Exception as error:
        _log.exception("%s crashed", name)
        return _error(f"mtprobe has a bug: {name} raised {type(error).__name__}. Its log has the traceback.")
    text = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=payload)


def _as_meant(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Models send null for what they leave out, and some hosts send lists as JSON text."""
    properties = input_schema(find_tool(name))["properties"]
    meant = {key: value for key, value in arguments.items() if value is not None}
    for key, value in meant.items():
        if HALF_CHARACTER in (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)):
            raise mtprobe.InputError(
                f"{key[:60]}: a \\u escape holds half of a surrogate pair, as when an emoji is cut in two. "
                "Complete or remove it."
            )
        if isinstance(value, str) and properties.get(key, {}).get("type") in ("array", "object"):
            with contextlib.suppress(ValueError, RecursionError):
                meant[key] = json.loads(value)
    return meant


def _error(message: str) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(type="text", text=clip(message, _ERROR_CHARACTERS))], is_error=True
    )
