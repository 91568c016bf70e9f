"""One module a subcommand, each with `configure(parser)` and `execute(options)`."""
