"""A tour of mtprobe: a real MCP client drives `mtprobe serve` over stdio, with t5-small as the translator."""

import os
import sys
import tempfile
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters

TRANSLATOR = "hf:google-t5/t5-small"


async def ask(client, tool, **arguments):
    """Call a tool as an agent would: while its run is unfinished, follow the call that it suggests."""
    while True:
        result = await client.call_tool(tool, arguments)
        if result.is_error:
            sys.exit(f"{tool}: {result.content[0].text}")
        answer = result.structured_content
        if answer.get("status") == "failed":
            sys.exit(f"{tool}: {answer['message']}")
        if answer.get("unjudged") and "Repeat the call" in str(answer["notes"]):
            continue
        if answer.get("status") != "running":
            return answer
        tool, arguments = answer["more"]["tool"], answer["more"]["arguments"]


def heading(question, tool):
    print(f"\n{question}  ({tool})\n{'-' * len(question)}", flush=True)


def rows(**texts):
    for label, text in texts.items():
        print(f"  {label.replace('_', ' '):<12} {text}")


def show(texts, result):
    rows(source=texts["source"], translation=texts["hypothesis"])
    for finding in result["findings"]:
        rows(**{finding["severity"]: finding["message"]})


async def a_flipped_negation(client):
    heading("1. Does this translation say what the source says?", "validate_record")
    texts = {
        "source": "Deleted photos cannot be restored.",
        "hypothesis": "Gelöschte Fotos können wiederhergestellt werden.",
    }
    show(texts, await ask(client, "validate_record", **texts, target_lang="de", meaning="local"))


async def one_translation(client):
    heading("2. Does this translation still work?", "validate_record")
    texts = {
        "source": "Hi %(name)s, your <b>order</b> of $1,250.50 has shipped.",
        "hypothesis": "Hallo %(Name)s, Ihre <b>Bestellung</b> über 1.520,50 $ wurde versandt.",
    }
    show(texts, await ask(client, "validate_record", **texts, target_lang="de"))


async def a_project(client):
    heading("3. Do a project's translated files work?", "validate_files")
    result = await ask(client, "validate_files", path="app", severity="error")
    for finding in result["findings"]:
        print(f"  {finding['file']}:{finding['line']}\n      {finding['message']}")


async def a_translator(client):
    heading("4. How often does t5-small break things?", "run_dataset")
    run = await ask(client, "run_dataset", translator=TRANSLATOR, dimensions=["D1", "D2"], limit=30)
    subjects = {"D1": "tags and placeholders", "D2": "numbers, dates and units"}
    for group in run["groups"]:
        if group["kind"] == "dimension":
            print(f"  {subjects[group['name']]}: {group['passed']} of {group['total']} intact")
    worst = run["items"][0]
    print()
    rows(source=worst["source"], translation=worst["hypothesis"], error=worst["findings"][0]["message"])


async def minimal_pairs(client):
    heading("5. Does it prefer right translations to minimally wrong ones?", "score_contrastive")
    run = await ask(client, "score_contrastive", testset="contrastive.jsonl", model=TRANSLATOR)
    print(f"  In {run['correct']} of {run['total']} pairs. Its worst:\n")
    worst = run["items"][0]
    rows(
        source=worst["source"],
        right=f"{worst['correct']}  (score {worst['correct_score']:.2f})",
        wrong=f"{worst['incorrect'][0]}  (score {worst['incorrect_scores'][0]:.2f})",
    )


async def collisions(client):
    heading("6. Do different sentences get the same translation?", "generate_pathological_pairs")
    arguments = {"path": "sentences.txt", "translator": TRANSLATOR, "target_lang": "de", "max_calls": 150}
    run = await ask(client, "generate_pathological_pairs", **arguments)
    print(f"  {run['issues']['likely']} likely errors in {run['done']} pairs of sentences.")
    for item in run["items"][:2]:
        print()
        rows(source=item["source"], variant=item["variant"], both_become=item["translation"])


async def main():
    print("Starting the server. The first run downloads about 3.7 GB of models.", flush=True)
    with tempfile.TemporaryDirectory() as home:
        server = StdioServerParameters(
            command=sys.executable,
            args=["-m", "mtprobe_server", "serve", "--root", str(Path(__file__).parent)],
            env=os.environ | {"MTPROBE_HOME": home},
        )
        async with Client(server) as client:
            for step in (
                a_flipped_negation,
                one_translation,
                a_project,
                a_translator,
                minimal_pairs,
                collisions,
            ):
                await step(client)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")
    anyio.run(main)
