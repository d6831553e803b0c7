"""Whether an imported name opens at its definition in an installed library, as a compiler judges."""
