; include: c/preamble.scm
