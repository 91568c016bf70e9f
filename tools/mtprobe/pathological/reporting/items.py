"""Pairs and issues as the items of a run."""

from collections.abc import Iterable, Iterator

from mtprobe.identity import digest
from mtprobe.pathological.comparing.blame import faulty
from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.tiers import Hit
from mtprobe.pathological.difference import difference
from mtprobe.pathological.result import Kind, PathologicalItem
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.variants.ready_made import as_variant


def pair_item(source: str, variant: str, kind: Kind) -> PathologicalItem:
    change = difference(source, variant)
    return PathologicalItem(
        id=digest([source, variant])[:12],
        source=source,
        variant=variant,
        kind=kind,
        source_span=change.first_span,
        variant_span=change.second_span,
    )


def kind_of(hit: Hit) -> Kind:
    """Of the edit between the two sentences shown. For two variants, that is not how either was made."""
    collision = hit.collision
    return as_variant(*collision.texts).kind if collision.sibling else collision.variant.kind


def issue_items(
    issues: Iterable[list[Hit]], store: TranslationStore, judge: Judge, *, fold: bool
) -> Iterator[PathologicalItem]:
    """The surest issue first. Folded, an issue is one item; otherwise each of its pairs is one."""
    for number, issue in enumerate(sorted(issues, key=lambda issue: issue[0].rank), 1):
        for hit in issue[:1] if fold else issue:
            item = _hit_item(hit, number)
            if fold and issue[1:]:
                item.also = [str(difference(*other.collision.texts)) for other in issue[1:]]
            meaning = store.meaning(hit.collision.translation)
            if meaning is not None and not store.refusals.fault(hit.collision.source, meaning):
                item.meaning = meaning
                item.faulty = item.faulty or faulty(item.source, item.variant, meaning, judge)
            yield item


def _hit_item(hit: Hit, issue: int) -> PathologicalItem:
    collision = hit.collision
    found = {
        "original": collision.source if collision.sibling else None,
        "translation": collision.translation,
        "variant_translation": collision.variant_translation,
        "tier": hit.tier,
        "reason": hit.reason,
        "entailment": hit.entailment,
        "issue": issue,
        "faulty": hit.faulty,
        "lost_words": list(hit.lost_words) or None,
    }
    return pair_item(*collision.texts, kind_of(hit)).model_copy(update=found)
