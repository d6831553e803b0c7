; include: c/calls.scm
