; include: java/calls.scm
