"""Go: imports, alone or in a group."""

from collections.abc import Iterator

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, inside_quotes, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.source_file import SourceFile


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for declaration in captured(layer, "(import_declaration) @found"):
        for part in parts_of(declaration):
            is_group = part.type == "import_spec_list"
            for spec in parts_of(part) if is_group else [part]:
                module, module_span = inside_quotes(source, spec.children[-1])
                alias = words_of(source, spec.child_by_field_name("name"))
                binding = Binding(module, GLOB) if alias == "." else Binding(module, "", alias)
                if alias == "_":
                    binding = binding._replace(form=Form.MENTION)
                statement, block = (
                    (span_of(spec), span_of(declaration)) if is_group else (span_of(declaration), None)
                )
                yield Import(binding, span_of(spec), module_span, statement, block=block)
