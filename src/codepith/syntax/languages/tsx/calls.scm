; include: typescript/calls.scm
