"""The journal: a bounded log of one root's tool calls, which `recap`, `stats` and `brief` sum up."""
