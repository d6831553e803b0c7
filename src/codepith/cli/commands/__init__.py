"""Commands that are not tools. Each module is named as its command is, and exposes it as `command`."""
