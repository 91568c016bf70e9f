"""Finds the texts of one sentence's family that got the same translation."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mtprobe.meaning.measures import Contrast
from mtprobe.pathological.comparing.sameness import exact_form, near_form
from mtprobe.pathological.variants.editing import Variant


class Collision(NamedTuple):
    source: str
    variant: Variant
    # The other variant that it collided with; None where that is the source itself.
    sibling: Variant | None
    translation: str
    # The variant's own translation, where it is only almost the same, or differs only in wording.
    variant_translation: str | None = None

    @property
    def texts(self) -> tuple[str, str]:
        return self.sibling.text if self.sibling else self.source, self.variant.text

    @property
    def contrast(self) -> Contrast:
        return Contrast(*self.texts, self.translation, self.variant_translation or self.translation)

    @property
    def is_doubtful(self) -> bool:
        return self.variant.doubtful or bool(self.sibling and self.sibling.doubtful)


def find_collisions(
    source: str, variants: Sequence[Variant], translations: Mapping[str, Sequence[str]], target_lang: str
) -> list[Collision]:
    """`translations` holds the sound answers for the source and for each of `variants`."""
    found: dict[tuple[str, str], Collision] = {}
    for collision in (
        *_exact(source, variants, translations),
        *_near(source, variants, translations, target_lang),
    ):
        found.setdefault(collision.texts, collision)
    return list(found.values())


def _exact(
    source: str, variants: Sequence[Variant], translations: Mapping[str, Sequence[str]]
) -> Iterator[Collision]:
    """Each text is paired with the first to have had its translation: the source, or the soundest variant."""
    firsts: dict[str, tuple[Variant | None, str]] = {
        exact_form(each): (None, each) for each in translations[source]
    }
    for variant in sorted(variants, key=lambda variant: (variant.doubtful, -variant.promise)):
        for translation in translations[variant.text]:
            first, shared = firsts.setdefault(exact_form(translation), (variant, translation))
            if first is not variant:
                yield Collision(source, variant, first, shared)


def _near(
    source: str, variants: Sequence[Variant], translations: Mapping[str, Sequence[str]], target_lang: str
) -> Iterator[Collision]:
    """Against the source alone: variants that differ from each other only in inflection are common."""
    originals = {near_form(each, target_lang): each for each in translations[source]}
    for variant in variants:
        for translation in translations[variant.text]:
            if original := originals.get(near_form(translation, target_lang)):
                yield Collision(source, variant, None, original, translation)
