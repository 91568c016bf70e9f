import threading

import anyio
import pytest
from tests.support.llm_server import LLMServer
from tests.support.serving import ask, follow, greetings, in_memory, over_stdio

import mtprobe

pytestmark = pytest.mark.anyio

JOB = {"dataset": "data.jsonl", "translator": "openai:test", "concurrency": 1}


@pytest.fixture
def llm(tmp_path, monkeypatch):
    """Answers five requests, then holds the rest until `llm.go` is set."""
    greetings(tmp_path / "data.jsonl", 20)

    def answer(chat):
        if len(server.requests) > 5:
            server.holding.set()
            server.go.wait(60)
        return chat.text.replace("Hello", "Hallo")

    with LLMServer(answer).serving(monkeypatch) as server:
        server.holding, server.go = threading.Event(), threading.Event()
        yield server
        server.go.set()


async def until_held(llm):
    assert await anyio.to_thread.run_sync(llm.holding.wait, 60)


async def test_a_long_run_is_handed_over_and_blocks_nothing(tmp_path, llm):
    async with in_memory(tmp_path) as client:
        run = await ask(client, "run_dataset", **JOB, wait_seconds=0)
        assert run["status"] == "running"
        await until_held(llm)
        async with anyio.create_task_group() as waiters:
            for _ in range(60):
                waiters.start_soon(follow, client, run["more"])
            checked = await ask(client, "validate_record", source="%d", hypothesis="%d", target_lang="de")
            assert checked["passed"]
            llm.go.set()
        finished = await follow(client, run["more"])
        repeated = await ask(client, "run_dataset", **JOB)
        listed = await ask(client, "list_available")
    assert (finished["status"], finished["groups"][0]["passed"]) == ("complete", 20)
    assert (repeated["run_id"], repeated["translator_calls"], len(llm.requests)) == (run["run_id"], 0, 20)
    assert listed["runs"][0]["run_id"] == run["run_id"]


async def test_progress_is_notified(tmp_path, llm):
    seen = []

    async def note(done, total, message):
        seen.append((done, total))
        if done:
            llm.go.set()

    async with in_memory(tmp_path) as client:
        await client.call_tool("run_dataset", JOB, progress_callback=note)
    assert seen == sorted(set(seen))
    assert any(0 < done < total == 20 for done, total in seen)


async def test_cancelling_stops_the_spending_and_repeating_resumes(tmp_path, llm):
    async with in_memory(tmp_path) as client:
        run = await ask(client, "run_dataset", **JOB, wait_seconds=0)
        await until_held(llm)
        cancelled = await ask(client, "cancel_run", run_id=run["run_id"])
        assert (cancelled["status"], cancelled["done"], len(llm.requests)) == ("cancelled", 5, 6)
        llm.go.set()
        resumed = await ask(client, "run_dataset", **JOB)
    assert (resumed["status"], resumed["done"]) == ("complete", 20)
    assert len(llm.requests) <= 21


async def test_a_withdrawn_request_stops_its_run(tmp_path, llm):
    async with in_memory(tmp_path) as client:
        async with anyio.create_task_group() as call:
            call.start_soon(client.call_tool, "run_dataset", JOB)
            await until_held(llm)
            call.cancel_scope.cancel()
        run_id = (await ask(client, "list_available"))["runs"][0]["run_id"]
        assert (await ask(client, "get_run", run_id=run_id, wait_seconds=30))["status"] == "cancelled"
    assert len(llm.requests) == 6


async def test_another_process_attaches_and_closing_the_server_stops_the_spending(tmp_path, llm):
    async with over_stdio(tmp_path) as client:
        run = await ask(client, "run_dataset", **JOB, wait_seconds=0)
        await until_held(llm)
        joined = mtprobe.run_dataset(**JOB | {"dataset": tmp_path / "data.jsonl"}, wait_seconds=0)
        assert (joined.run_id, joined.status) == (run["run_id"], "running")
    assert mtprobe.get_run(run_id=run["run_id"], wait_seconds=30).status == "partial"
    assert len(llm.requests) == 6
