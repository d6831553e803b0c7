"""Go: imports, alone or in a group."""

from collections.abc import Iterator

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.questions.imports.statements import item_at, statements_in
from codepith.syntax.source_file import SourceFile


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for each in statements_in(source, layer):
        module, alias = each.module.decode(), "".join(item_at(source, span).name for span in each.bindings)
        binding = Binding(module, GLOB) if alias == "." else Binding(module, "", alias)
        if alias == "_":
            binding = binding._replace(form=Form.MENTION)
        yield Import(binding, each.span, each.module_span, each.declaration)
