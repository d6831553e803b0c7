"""Where an import lands. Each case is a file in which `«…»` marks what the imports add."""
# ruff: noqa: E501

import re

import pytest

from codepith.edit.refactor.imports import with_imports
from codepith.edit.source_change import FileEdit, TextEdit, spliced
from codepith.errors import UserError
from codepith.syntax.registry import detect_language
from codepith.syntax.source_file import SourceFile

# fmt: off
CASES = [
    ("a.py", "import os\n«import re\n»import sys\nfrom io import A\n\nimport click\n", "import re"),
    ("a.py", "import os\n«from re import sub\n»\nimport click\n", "from re import sub"),
    ("a.py", "import os\n\n«import attr\n»import click\n\nfrom . import a\n", "attr"),
    ("a.py", "«import os\n\n»import click\n", "import os"),
    ("a.py", "import os\n«\nfrom .b import c\n»\nX = 1\n", "from .b import c"),
    ("a.py", "«from __future__ import annotations\n\n»import os\n", "from __future__ import annotations"),
    ("shop/a.py", "import click\n\nfrom shop.a import b\n«from shop.c import d\n»", "from shop.c import d"),
    ("a.py", "from a import B, «C, »d«, e»  # noqa\n", "from a import e, d, C"),
    ("a.py", "from a import (\n    b,  # Why.\n«    c,\n»)\n", "from a import c"),
    ("a.py", "from a import b\n«from a import c\n»from a import d\n", "from a import b, c"),
    ("a.py", "import os, sys\nfrom a import b as c\n", "import sys", "from a import (b  as c)"),
    ("a.py", '#!/bin/env python\n"""Doc."""\n«\nimport os\n»\nX = 1\n', "import os"),
    ("a.py", "#!/bin/env python\n«import os\n\n»X = 1\n", "import os"),
    ("a.py", "«import os\n\n»# Adds up.\ndef f():\n    import os\n", "import os"),
    ("a.py", "import os\n«import sys\n»\nsetup = 1\nimport re\n", "import sys"),
    ("a.py", "«import os\n»", "import os"),
    ("a.py", "from a import b\n«from a import c  # noqa: F401\n»", "from a import c  # noqa: F401"),
    ("a.py", "«import a  # type: ignore\n»", "import a  # type: ignore"),
    ("a.py", "import a«\nimport b»; f()\n", "import b  # noqa"),
    ("a.py", "\n# %% cell 2\n«import os\n\n»f()\n", "import os"),
    ("a.ts", "import React, { «useEffect, »useState } from 'react';\n", 'import { useEffect } from "react"'),
    ("a.ts", "import type { A } from './a';\n«import { b } from './a';\n»", "import { b } from './a';"),
    ("a.ts", "import { A } from './a';\n", "import type { A } from './a';"),
    ("a.ts", "import { type A, B«, C» } from './a';\n", "import { type B, C } from './a';", "import type { A } from './a';"),
    ("a.tsx", "'use client';\n«\nimport a from 'a';\n»\nf();\n", "import a from 'a';"),
    ("a.ts", "// Copyright\n«import a from 'a';\n»import b from 'b';\nimport c from './c';\n", "import a from 'a';"),
    ("a.ts", "import {\n  a«,\n  b»\n} from 'a';\n", "import { b } from 'a'"),
    ("a.js", "const fs = require('fs');\n«const os = require('os');\n»const { a«, b» } = require('./a');\n", "const os = require('os');", "const { b } = require('./a')"),
    ("a.vue", "<template><b/></template>\n<script setup>\n«import A from './A.vue'\n\n»const x = 1\n</script>\n", "import A from './A.vue'"),
    ("a.go", 'package p\n«\nimport "fmt"\n»\nvar A = 1\n', "fmt"),
    ("a.go", 'package p\n\nimport «(\n\t"fmt"\n\t»"os"«\n\n\tx "a.io/x"\n)»\n', 'import (\n"fmt"\nx "a.io/x"\n)'),
    ("a.go", 'package p\n\nimport (\n\t"fmt"\n«\t"net/http"\n»\n\t"a.io/b"\n«\t"a.io/c"\n»\n\t"z.io/a"\n)\n', '"net/http"', 'import "a.io/c"', "fmt"),
    ("a.go", 'package p\n\n// int f();\nimport "C"\n«\nimport "os"\n»', 'import (\n"os"\n)'),
    ("A.java", "package a;\n\nimport static b.C.d;\n\nimport java.io.File;\n«import java.util.List;\n»\nclass A {}\n", "java.util.List"),
    ("a.kt", "package a\n«\nimport b.C\n»\nclass A\n", "import b.C"),
    ("a.scala", "package a\n\nimport b.C\n«import b.D\n»", "import b.D", "import b.C"),
    ("a.cs", "using System;\n«using System.IO;\n»using Shop;\n\nnamespace A;\n", "using System.IO;", "using Shop"),
    ("a.rs", "//! Doc.\n\nuse std::{fs, «io, »net};\n«\nuse crate::a;\n»#[cfg(test)]\nuse crate::{b};\n", "use std::io;", "use crate::a;"),
    ("a.php", "<?php\n\nnamespace A;\n«\nuse B\\C;\n»\nclass D {}\n", "use B\\C;"),
    ("a.rb", "# frozen_string_literal: true\n\n«require 'json'\n\n»class A; end\n", "require 'json'"),
    ("a.swift", "import Foundation\n«import UIKit\n»", "UIKit"),
    ("a.h", "#ifndef A\n#define A\n\n«#include <a.h>\n\n»int f(void);\n#endif\n", "#include <a.h>"),
    ("a.cc", '#include <a>\n«#include <b>\n»\n#include "a.h"\n', "#include <b>"),
    ("a.m", "#import <a.h>\n«#import <b.h>\n»", "#import <b.h>"),
    ("a.lua", "local a = require('a')\n«local b = require('b')\n»\nreturn a\n", "local b = require('b')"),
]
# fmt: on


def imported(path, text, statements, *edits):
    source = SourceFile.of(path, detect_language(path, text.encode()), text.encode())
    return spliced(source.text, with_imports(FileEdit(source, edits), statements).edits).decode()


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} {case[2]}")
def test_place(case):
    path, marked, *statements = case
    after = re.sub("[«»]", "", marked)
    assert imported(path, re.sub("«[^»]*»", "", marked), statements) == after
    assert imported(path, after, statements) == after


def test_imports_follow_the_other_edits():
    rewritten = TextEdit(0, 16, b"from c import d, f\n")
    assert (
        imported("a.py", "from a import b\nX = 1\n", ["from c import e"], rewritten)
        == "from c import d, e, f\nX = 1\n"
    )


@pytest.mark.parametrize(
    ("path", "statement"), [("a.py", "x = 1"), ("a.py", "import os; f()"), ("a.txt", "import os")]
)
def test_refused(path, statement):
    with pytest.raises(UserError, match=r"not an import statement|no place for imports"):
        imported(path, "", [statement])


@pytest.mark.parametrize("present", ["import type { A } from 'a';", "import { type A } from 'a';"])
def test_a_type_is_not_imported_again_as_a_value(present):
    with pytest.raises(UserError, match="imports that in another way"):
        imported("a.ts", present, ["import { A } from 'a';"])
