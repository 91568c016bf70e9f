"""The real server behind a real MCP client, and small datasets to give it."""

import json
import os
import sys

from mcp import Client, StdioServerParameters

from mtprobe_server.serving.app import MtprobeServer

COMMAND = [sys.executable, "-m", "mtprobe_server"]


def in_memory(root):
    return Client(MtprobeServer([root]))


def over_stdio(root, python_flags=(), **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    arguments = [*python_flags, *COMMAND[1:], "serve"]
    return Client(
        StdioServerParameters(command=COMMAND[0], args=arguments, env=environment, cwd=root), **options
    )


async def ask(client, tool, **arguments):
    """A tool's result, which must be no error and must fit a context window."""
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    assert json.loads(result.content[0].text) == result.structured_content
    assert len(json.dumps(result.structured_content)) < 8000
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.structured_content
    assert len(result.content[0].text.encode()) < 8000
    return result.content[0].text


async def follow(client, call):
    return await ask(client, call["tool"], **call["arguments"])


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def greetings(path, count, langs=("de",)):
    """Records whose translation must keep one placeholder."""
    records = (
        {"item_id": f"g{number}", "source": f"Hello {{name{number}}}", "target_lang": lang, "dimension": "D1"}
        for number in range(count)
        for lang in langs
    )
    return write_records(path, records)


def answers(count, broken=(), langs=("de",)):
    """Hypotheses for `greetings`; those numbered in `broken` lose their placeholder."""
    return [
        {
            "item_id": f"g{number}",
            "target_lang": lang,
            "hypothesis": "Hallo du" if number in broken else f"Hallo {{name{number}}}",
        }
        for number in range(count)
        for lang in langs
    ]
