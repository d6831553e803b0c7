((call function: (attribute object: (_) @event attribute: (_) @sends)) @call
 (#any-of? @sends "send" "send_robust" "asend") (#set! channel "sender 0"))
((call function: (attribute object: (_) @event attribute: (_) @listens) arguments: (argument_list (_))) @call
 (#eq? @listens "connect") (#set! receiver "receiver 0") (#set! channel "sender 1"))
((decorator (call function: (identifier) @listens) @call) (#eq? @listens "receiver") (#set! event "0 signal") (#set! channel "sender"))
