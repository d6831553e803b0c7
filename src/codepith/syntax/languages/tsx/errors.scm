; include: typescript/errors.scm
; include: javascript/jsx-errors.scm
