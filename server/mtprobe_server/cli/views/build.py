"""A built dataset, for people."""

from rich.console import Console

from mtprobe.integrity.curation.build import Built
from mtprobe_server.cli.text import plain


def show(result: Built, console: Console) -> None:
    lines = [
        f"Built {result.path} in {len(result.target_langs)} languages.",
        f"Records: {_counts(result.splits_records)}",
        f"Dimensions: {_counts(result.dimensions)}",
        f"Corruptions: {_counts(result.failure_classes)}",
        f"Left out: {result.references_left_out:,} records whose reference fails the rules, "
        f"{result.corruptions_left_out:,} corruptions that the rules let pass.",
    ]
    console.print(plain("\n".join(lines)), soft_wrap=True)


def failed(result: Built) -> bool:
    return False


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items()) or "none"
