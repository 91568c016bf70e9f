"""The behaviour suite: English texts that tempt an LLM to do something other than translate them."""
