; include: typescript/errors.scm
