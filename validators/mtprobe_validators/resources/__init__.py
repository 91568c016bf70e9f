"""D3: a resource file against its source. The entry point is `resources.check.check_resource`."""
