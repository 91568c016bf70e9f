"""The two front doors to mtprobe: the MCP server and the command line."""
