"""How soon the server answers: after launch, and under 50 concurrent calls during a model run."""

import os
import statistics
import sys
import tempfile
import time

import anyio
from mcp import Client, StdioServerParameters

LAUNCHES = 5
CONCURRENT_CALLS = 50
ROUNDS = 10
SEGMENT = {
    "source": "<b>%(name)s</b> paid $1,250.50 on March 3, 2025.",
    "hypothesis": "<b>%(name)s</b> hat am 3. März 2025 1.250,50 $ bezahlt.",
    "target_lang": "de",
}


def server(home):
    environment = os.environ | {"MTPROBE_HOME": home}
    return Client(
        StdioServerParameters(command=sys.executable, args=["-m", "mtprobe_server", "serve"], env=environment)
    )


async def call(client, tool, arguments):
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        sys.exit(result.content[0].text)
    return result.structured_content


async def time_to_first_result(home):
    started = time.perf_counter()
    async with server(home) as client:
        await client.list_tools()
        await call(client, "validate_record", SEGMENT)
        return time.perf_counter() - started


async def latencies_during_a_model_run(home):
    latencies = []

    async def timed():
        started = time.perf_counter()
        await call(client, "validate_record", SEGMENT)
        latencies.append(time.perf_counter() - started)

    async with server(home) as client:
        await client.list_tools()
        run = await call(client, "run_dataset", {"translator": "hf:google-t5/t5-small", "wait_seconds": 0})
        query = {"run_id": run["run_id"], "wait_seconds": 1, "limit": 0}
        while run["status"] == "running" and not run["done"]:
            run = await call(client, "get_run", query)
        for _ in range(ROUNDS):
            async with anyio.create_task_group() as calls:
                for _ in range(CONCURRENT_CALLS):
                    calls.start_soon(timed)
        if (await call(client, "get_run", query))["status"] != "running":
            sys.exit("The model run ended before the calls did, so they were not measured under load.")
    return latencies


async def main():
    with tempfile.TemporaryDirectory() as home:
        launches = [await time_to_first_result(home) for _ in range(LAUNCHES)]
        print(
            f"Launch to first result: median {statistics.median(launches):.2f} s, worst {max(launches):.2f} s"
        )
        latencies = await latencies_during_a_model_run(home)
    percentiles = statistics.quantiles(latencies, n=100)
    print(
        f"{len(latencies)} calls, {CONCURRENT_CALLS} at a time, during a t5-small run: "
        f"median {1000 * percentiles[49]:.0f} ms, 95th percentile {1000 * percentiles[94]:.0f} ms"
    )


if __name__ == "__main__":
    anyio.run(main)
