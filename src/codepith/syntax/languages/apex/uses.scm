; include: java/uses.scm
