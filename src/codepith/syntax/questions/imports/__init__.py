"""A file's imports and exports, name by name, and the uses of the names that its top level binds.

    outline = Outline(SourceFile.of("pay.py", "python", b"from .cart import total as due\\nprint(due())\\n"))
    outline.imports[0].binding        # Binding(".cart", "total", "due")
    outline.uses_of(outline.imports[0])  # [NameUse("due", 37, …)]

The index knows what an import means. This knows how it is written, so that it can be rewritten. `statements` finds the
import statements of any language. Each family of languages that code can be moved in has a module here, whose `read`
says what their names mean, and adds what is no statement, such as `require` and `__all__`.
"""
