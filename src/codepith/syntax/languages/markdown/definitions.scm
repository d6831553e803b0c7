; A heading in a quote or a list does not divide the document.
[(block_quote) (list)] @local

((atx_heading (atx_h1_marker) heading_content: (_) @name) @section (#set! level "1") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((atx_heading (atx_h2_marker) heading_content: (_) @name) @section (#set! level "2") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((atx_heading (atx_h3_marker) heading_content: (_) @name) @section (#set! level "3") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((atx_heading (atx_h4_marker) heading_content: (_) @name) @section (#set! level "4") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((atx_heading (atx_h5_marker) heading_content: (_) @name) @section (#set! level "5") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((atx_heading (atx_h6_marker) heading_content: (_) @name) @section (#set! level "6") (#set! strip "\\s+#+\\s*$|\\s*\\{#[^}]*\\}"))
((setext_heading heading_content: (_) @name (setext_h1_underline)) @section (#set! level "1"))
((setext_heading heading_content: (_) @name (setext_h2_underline)) @section (#set! level "2"))
