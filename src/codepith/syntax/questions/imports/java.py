"""Java: `import a.b.Cart;` takes the name `Cart` from the module `a.b`."""

from collections.abc import Iterator

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.questions.imports.statements import statements_in
from codepith.syntax.source_file import SourceFile


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for each in statements_in(source, layer):
        written = "".join(each.module.decode().split()) + f".{GLOB}" * bool(each.bindings)
        module, _, name = written.rpartition(".")
        form = Form.STATIC if each.qualifier else Form.IMPORT
        yield Import(Binding(module, name, form=form), each.span, each.module_span, each.span)
