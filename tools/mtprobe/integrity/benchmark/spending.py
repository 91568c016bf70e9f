"""What a translator used on a set of sources, over all calls: a resumed or cached run says too little."""

from dataclasses import dataclass
from statistics import median

from mtprobe.config import Price
from mtprobe.paths import home_folder
from mtprobe.runs.journal import Journal
from mtprobe.runs.types import Usage


@dataclass(frozen=True, slots=True)
class Spending:
    """The means for one text that was sent."""

    input_tokens: float
    output_tokens: float
    characters: float
    latency_ms: float | None

    def cost(self, price: Price) -> float | None:
        """Of 1,000 texts. None unless something with a price was counted."""
        used = zip(
            (self.input_tokens, self.output_tokens, self.characters),
            (price.input, price.output, price.characters),
            strict=True,
        )
        costs = [
            amount * per_million / 1000 for amount, per_million in used if amount and per_million is not None
        ]
        return sum(costs) if costs else None


def record_spending(account: str, texts: int, usage: Usage | None) -> None:
    if usage and texts:
        row = (texts, usage.input_tokens, usage.output_tokens, usage.characters, usage.latency_median_ms)
        _ledger(account).add([row])


def spending_of(account: str) -> Spending | None:
    rows = list(_ledger(account).rows(5))
    if not rows:
        return None
    texts, input_tokens, output_tokens, characters = (sum(row[column] for row in rows) for column in range(4))
    latencies = [latency for count, *_, latency in rows if latency is not None for _ in range(count)]
    return Spending(
        input_tokens / texts,
        output_tokens / texts,
        characters / texts,
        median(latencies) if latencies else None,
    )


def _ledger(account: str) -> Journal:
    return Journal(home_folder("spending"), account)
