"""Writes an import or an export in a file's own style."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from codepith.facts.records import DEFAULT_EXPORT
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Form


class Style(NamedTuple):
    quote: str
    semicolon: str
    padding: str  # Inside braces.


def style_of(outline: Outline, fallback: Outline) -> Style:
    """That of the file's first import, or else of another file."""
    for each in (outline, fallback):
        if model := next((found for found in each.imports if found.binding.module), None):
            has_semicolon = b";" in each.text[model.statement.end - 1 : model.statement.end + 1]
            is_tight = re.search(rb"(?m)^(?:import|export|const) (?:type )?\{\w", each.text)
            return Style(chr(each.text[model.module_span.end]), ";" * has_semicolon, "" if is_tight else " ")
    text = fallback.text
    return Style("'" if text.count(b"'") > text.count(b'"') else '"', ";" * (b";\n" in text), " ")


def statement_for(bindings: Sequence[Binding], style: Style) -> str:
    """The bindings have one module and one form."""
    form, module = bindings[0].form, bindings[0].module
    is_type = all(each.is_type for each in bindings)
    parts, names = [], []
    for each in bindings:
        if not each.name:
            parts.append(each.alias if form is Form.REQUIRE else f"* as {each.alias}")
        elif each.name == DEFAULT_EXPORT and form is Form.IMPORT:
            parts.append(each.alias)
        else:
            alias = each.alias and (f": {each.alias}" if form is Form.REQUIRE else f" as {each.alias}")
            names.append("type " * (each.is_type and not is_type) + each.name + alias)
    if names:
        parts.append("{" + style.padding + ", ".join(names) + style.padding + "}")
    clause, specifier = ", ".join(parts), style.quote + module + style.quote
    if form is Form.REQUIRE:
        return f"const {clause} = require({specifier}){style.semicolon}"
    keyword = ("import" if form is Form.IMPORT else "export") + " type" * is_type
    return f"{keyword} {clause}" + (f" from {specifier}" if module else "") + style.semicolon
