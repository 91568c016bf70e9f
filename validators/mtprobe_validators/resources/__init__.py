"""D3: a resource file against its source. The entry point is `resources.check.check_resource`."""

from mtprobe_validators.resources.rules import RULES

__all__ = ["RULES"]
