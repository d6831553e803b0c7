; include: javascript/shared-calls.scm
(assignment_pattern left: (_) @parameter.name) @parameter.optional
(optional_chain) @ignore
