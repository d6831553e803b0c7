; include: c/shared_calls.scm
(variadic_parameter) @parameter.rest
