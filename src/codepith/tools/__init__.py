"""The table of tools: typed arguments in, a typed result out, then text. Only this layer words replies."""
