"""Java: `import a.b.Cart;` takes the name `Cart` from the module `a.b`."""

from collections.abc import Iterator

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import Binding, Form, Import
from codepith.syntax.source_file import SourceFile


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for statement in captured(layer, "(import_declaration) @found"):
        parts, whole = parts_of(statement), span_of(statement)
        module, _, name = ".".join(words_of(source, each) for each in parts).rpartition(".")
        form = Form.STATIC if any(each.type == "static" for each in statement.children) else Form.IMPORT
        yield Import(Binding(module, name, form=form), whole, span_of(parts[0]), whole)
