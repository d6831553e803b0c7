; include: typescript/preamble.scm
