; include: typescript/occurrences.scm
; include: javascript/jsx-occurrences.scm
