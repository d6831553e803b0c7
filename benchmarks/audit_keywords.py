"""Lists the declarations of languages that ctags does not know, with a lexer alone.

In Swift and Scala a keyword comes before every declared name. One is local if any bracket around it is not
the body of a type. In Terraform and Zig, as their formatters write them, a declaration is known by its line.
"""

import re

from benchmarks.audit_oracles import Declared, Listing, Texts

KEYWORDS = {
    "swift": ("class struct enum protocol actor extension", "func typealias associatedtype"),
    "scala": ("class trait object enum package", "def type"),
}
LINES = {
    "terraform": r'(?P<keyword>resource|data|variable|output|module)(?: "[\w-]+")? "(?P<name>[\w-]+)" \{',
    "zig": r" *(?:(?:pub|inline|export|extern) )*"
    r"(?P<keyword>fn|const(?= \w+ = (?:\w+ )?(?:struct|enum|union)\b)) (?P<name>\w+)",
}
_NOT_CODE = re.compile(
    r'''//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\\([^()\n]*\)|\\.|[^"\\\n])*"|'\\?.\'''', re.DOTALL
)
_NAME = r"`[^`\n]+`|\w+(?:(?<=_)[-+*/=!<>&|^~?:]+)?|[-+*/%=!<>&|^~?:\\#@]+"


def by_keywords(texts: Texts, language: str) -> Listing:
    types, others = (words.split() for words in KEYWORDS[language])
    token = re.compile(
        rf"(?<![.\w`])(?P<keyword>{'|'.join(types + others)}) +(?!func\b|var\b|object\b)(?:\w+\.)*(?P<name>{_NAME})"
        r"|(?<![.\w`])(?P<special>init(?=[?!]? ?[(<])|deinit|subscript)\b|(?P<value>\b(?:val|var|let) )|[{}()]"
    )
    listing: Listing = {}
    for path, text in texts.items():
        code = _NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text.decode())
        listing[path] = []
        brackets: list[bool] = []  # Whether each open one is a type's body.
        type_depth = -1  # Of a type whose body has not opened yet.
        for match in token.finditer(code):
            if match[0] in "{(":
                brackets.append(match[0] == "{" and type_depth == len(brackets))
                type_depth = -1 if brackets[-1] else type_depth
            elif match[0] in "})":
                del brackets[-1:]
            elif match["value"]:
                type_depth = -1 if type_depth == len(brackets) else type_depth
            elif match["keyword"] or language == "swift":
                keyword, line = match["keyword"] or "func", code.count("\n", 0, match.end()) + 1
                type_depth = len(brackets) if keyword in types else -1
                if keyword != "package":
                    name = match["name"] or match["special"]
                    listing[path].append(Declared(name, line, keyword, is_local=not all(brackets)))
    return listing


def by_lines(texts: Texts, language: str) -> Listing:
    declaration = re.compile(LINES[language]).match
    return {
        path: [
            Declared(match["name"], number, match["keyword"])
            for number, line in enumerate(text.decode().split("\n"), 1)
            if (match := declaration(line))
        ]
        for path, text in texts.items()
    }
