; include: java/occurrences.scm
