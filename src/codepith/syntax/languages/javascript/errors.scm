; include: javascript/shared-errors.scm
; include: javascript/jsx-errors.scm
