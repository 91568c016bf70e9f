"""Short ways to drive a translator through the dispatcher."""

from mtprobe.translators.base import Request
from mtprobe.translators.dispatch import Dispatcher
from mtprobe.translators.registry import open_translator


class Shouter:
    """A translator by the public protocol, which remembers what it was sent."""

    def __init__(self, cache_key="shouter"):
        self.cache_key = cache_key
        self.sent = []

    def translate(self, text, target_lang):
        self.sent.append(text)
        return text.upper()


def dispatcher_for(spec, prompt=None, **settings):
    return Dispatcher(open_translator(spec, prompt), **settings)


def as_requests(texts):
    return [text if isinstance(text, Request) else Request(text, "de") for text in texts]


def outcomes_of(dispatcher, texts):
    """In input order."""
    return sorted(dispatcher.translate(as_requests(texts)), key=lambda outcome: outcome.index)


def translations_of(spec, texts, **settings):
    return [outcome.translation for outcome in outcomes_of(dispatcher_for(spec, **settings), texts)]


def error_of(spec, text="Hello"):
    (outcome,) = outcomes_of(dispatcher_for(spec), [text])
    assert outcome.translation is None
    return outcome.error
