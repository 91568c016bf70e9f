"""D1's seven gates: tags, placeholders and addresses survive."""

import re
from collections import Counter
from collections.abc import Callable, Hashable

from typing_extensions import TypedDict

from mtprobe_validators.findings import in_hypothesis, in_source
from mtprobe_validators.prompsit.assets import Asset, extract_assets
from mtprobe_validators.prompsit.icu import Block, find_blocks
from mtprobe_validators.prompsit.verdict import Fault, Record, Verdict, quoted

GATE_OF_CLASS = {
    "missing_asset": "inventory",
    "extra_asset": "inventory",
    "corrupted_syntax": "placeholder_syntax",
    "invalid_nesting": "nesting",
    "moved_paired_tag": "nesting",
    "wrong_order": "order",
    "lost_attribute": "attributes",
    "broken_icu": "icu_syntax",
    "dnt_violation": "verbatim",
}

_SPACED_INDEX = re.compile(r"\{(?:\s+\d+\s*|\d+\s+)\}")
_SPACED_PRINTF = re.compile(r"%\s+(?:\d+\$)?[sd](?![A-Za-z])")
_NESTED_TAG = re.compile(r"<(/?)(b|i|u|em|strong|a|code|span|g|xliff:g)(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE)
_ASSETS_NAMED = 4


class ListedAsset(TypedDict):
    type: str
    raw: str


class InlineRecord(Record):
    dimension = "D1"

    assets: tuple[ListedAsset, ...] = ()
    asset_class_tags: tuple[str, ...] = ()

    def protected_terms(self) -> list[str]:
        """Terms such as USB, which the record lists and the official gates ignore."""
        listed = (asset["raw"] for asset in self.assets if asset["type"] == "dnt")
        return [raw for raw in dict.fromkeys(listed) if "://" not in raw and "@" not in raw]

    def _judge(self, hypothesis: str) -> Verdict:
        blocks = find_blocks(hypothesis)
        wanted = extract_assets(self.source, find_blocks(self.source))
        got = extract_assets(hypothesis, blocks)
        kinds = {asset.kind for asset in wanted}
        return self.verdict(
            {
                "inventory": _inventory(wanted, got),
                "placeholder_syntax": _placeholder_syntax(hypothesis, "printf" in kinds),
                "nesting": _nesting(hypothesis) if any(asset.paired for asset in wanted) else None,
                "icu_syntax": _icu_syntax(blocks) if "icu" in kinds else None,
                "order": _order(wanted, got),
                "attributes": _attributes(wanted, got) if any(asset.attributes for asset in wanted) else None,
                "verbatim": _verbatim(wanted, hypothesis),
            }
        )


def _inventory(wanted: list[Asset], got: list[Asset]) -> Fault | None:
    return _difference("The assets differ", wanted, got, lambda asset: asset.identity)


def _attributes(wanted: list[Asset], got: list[Asset]) -> Fault | None:
    wanted, got = ([a for a in assets if a.kind == "html" and a.attributes] for assets in (wanted, got))
    return _difference("The HTML attributes differ", wanted, got, lambda asset: asset.attributes)


def _difference(
    subject: str, wanted: list[Asset], got: list[Asset], key: Callable[[Asset], Hashable]
) -> Fault | None:
    missing, extra = _unmatched(wanted, got, key), _unmatched(got, wanted, key)
    if not (missing or extra):
        return None
    lists = (
        f"{label} {', '.join(quoted(asset.raw) for asset in assets[:_ASSETS_NAMED])}"
        + (f" and {len(assets) - _ASSETS_NAMED} more" if len(assets) > _ASSETS_NAMED else "")
        for label, assets in (("missing", missing), ("added", extra))
        if assets
    )
    span = (
        in_hypothesis(extra[0].start, extra[0].end) if extra else in_source(missing[0].start, missing[0].end)
    )
    return Fault(
        f"{subject} from the source's: {'; '.join(lists)}.",
        span,
        expected=missing[0].raw if missing else None,
        found=extra[0].raw if extra else None,
    )


def _unmatched(assets: list[Asset], others: list[Asset], key: Callable[[Asset], Hashable]) -> list[Asset]:
    spare = Counter(map(key, others))
    unmatched = []
    for asset in assets:
        spare[key(asset)] -= 1
        if spare[key(asset)] < 0:
            unmatched.append(asset)
    return unmatched


def _placeholder_syntax(hypothesis: str, source_has_printf: bool) -> Fault | None:
    opened, closed = hypothesis.count("{"), hypothesis.count("}")
    if opened != closed:
        return Fault(f"The braces do not balance: {opened} open and {closed} close.")
    spaced = _SPACED_INDEX.search(hypothesis) or (source_has_printf and _SPACED_PRINTF.search(hypothesis))
    if not spaced:
        return None
    return Fault(
        f"{quoted(spaced[0])} reads as a placeholder broken by a space.",
        in_hypothesis(*spaced.span()),
        found=spaced[0],
    )


def _nesting(hypothesis: str) -> Fault | None:
    opened: list[re.Match[str]] = []
    for tag in _NESTED_TAG.finditer(hypothesis):
        if not tag[1]:
            opened.append(tag)
        elif not opened or opened.pop()[2].lower() != tag[2].lower():
            return Fault(f"{quoted(tag[0])} closes no tag that is open here.", in_hypothesis(*tag.span()))
    if opened:
        return Fault(f"{quoted(opened[-1][0])} is never closed.", in_hypothesis(*opened[-1].span()))
    return None


def _icu_syntax(blocks: tuple[Block, ...]) -> Fault | None:
    if not blocks:
        return Fault("The source has an ICU plural or select block, and the output has none.")
    for block in (nested for outer in blocks for nested in outer.with_nested()):
        if problem := block.problem():
            message = f"The ICU {block.keyword} on {quoted(block.variable)} {problem}."
            return Fault(message, in_hypothesis(block.start, block.end))
    return None


def _order(wanted: list[Asset], got: list[Asset]) -> Fault | None:
    expected, found = (
        " ".join(asset.raw for asset in assets if asset.kind == "printf" and "$" not in asset.raw)
        for assets in (wanted, got)
    )
    if expected == found:
        return None
    return Fault("Placeholders that lack N$ must keep the source's sequence.", expected=expected, found=found)


def _verbatim(wanted: list[Asset], hypothesis: str) -> Fault | None:
    for asset in wanted:
        if asset.kind == "dnt" and asset.raw not in hypothesis:
            message = f"{quoted(asset.raw)} must appear unchanged."
            return Fault(message, in_source(asset.start, asset.end), expected=asset.raw)
    return None
