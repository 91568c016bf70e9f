"""Pure functions from text to findings: no network, no disk, no torch. Private to mtprobe."""
