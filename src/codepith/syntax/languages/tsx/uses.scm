; include: typescript/uses.scm
; include: javascript/jsx-uses.scm
