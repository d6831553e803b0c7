"""Which files are templates, which one a name leads to, and what renders each."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codepith.graph.edges import Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.templates.reading import CONTEXT, Expression, Include, Reading, named, read
from codepith.graph.frameworks.templates.spec import TemplatesSpec
from codepith.graph.modules.lookup import shared_folders
from codepith.index.view import IndexView
from codepith.model import File
from codepith.syntax.frameworks import terms
from codepith.syntax.frameworks.terms import Capture, Match, Term


class Template(NamedTuple):
    file: File
    spec: TemplatesSpec
    inline: Capture | None = None  # The string that it is, in a file of code.


class Link(NamedTuple):
    """Where a template's name leads."""

    template: Template
    part: str = ""
    reason: Reason = Reason.NONE


class Rendering(NamedTuple):
    """A place in code that renders a template."""

    file: File
    match: Match
    link: Link

    @property
    def place(self) -> Capture:
        captures = self.match.captures
        return captures.get("template") or captures.get("inline") or captures["call"]


class Inclusion(NamedTuple):
    """A place in a template that renders another."""

    template: Template
    include: Include
    link: Link


class Renderings:
    def __init__(self, frameworks: Frameworks, view: IndexView) -> None:
        self._frameworks, self._view = frameworks, view
        self.specs = frameworks.topics(view, TemplatesSpec)

    def templates_in(self, file: File) -> list[Template]:
        """The file itself, or else the templates that its code holds."""

        def find() -> list[Template]:
            claims = [Template(file, spec) for spec in self.specs if re.search(spec.files, file.path)]
            if len(claims) > 1 or any(each.spec.needs_renderer for each in claims):
                claims = [each for each in claims if self.of(each)] or [
                    each for each in claims if not each.spec.needs_renderer
                ]
            hosts = (each for each in self.specs if each.inline and file.language in each.languages)
            holding = (
                each for each in hosts if re.search(each.inline, self._frameworks.text(self._view, file))
            )
            rendered = (each.link.template for spec in holding for each in self.made_in(file, spec))
            return claims[:1] or [each for each in rendered if each.inline]

        return self._frameworks.remembered(self._view, ("templates", file.id), find)

    def spelling(self, text: str, *, is_word: bool = False) -> Iterator[Template]:
        """The templates that hold a text, or a whole word."""
        frameworks, view = self._frameworks, self._view

        def likely() -> set[File]:
            hosts = (
                file for each in self.specs if each.inline for file in frameworks.holding(view, each.inline)
            )
            named = (file for each in self.specs for files in self._by_stem(each).values() for file in files)
            return {*hosts, *named}

        holders = frameworks.spelling(view, text) if is_word else frameworks.holding(view, text)
        for file in sorted(frameworks.remembered(view, "likely templates", likely).intersection(holders)):
            if text in frameworks.text(view, file):
                yield from self.templates_in(file)

    def reading(self, template: Template) -> Reading:
        file, spec, inline = template

        def scan() -> Reading:
            text = self._frameworks.text(self._view, file)
            start = inline.offset + 1 if inline else 0
            return read(spec, text, start, start + len(inline.text) - 2 if inline else len(text))

        return self._frameworks.remembered(self._view, template, scan, file)

    # From what renders to what is rendered.

    def made_in(self, file: File, spec: TemplatesSpec) -> list[Rendering]:
        def find() -> Iterator[Rendering]:
            for match in self._frameworks.matches(self._view, file, spec):
                if inline := match.captures.get("inline"):
                    yield Rendering(file, match, Link(Template(file, spec, inline)))
                for name in self._names(file, match):
                    for link in self._links(spec, file, name):
                        reason = Reason.CONVENTION if "guess" in match.options else link.reason
                        yield Rendering(file, match, link._replace(reason=reason))

        return self._frameworks.remembered(self._view, ("made", file.id, spec), lambda: list(find()))

    def included_in(self, template: Template) -> list[Inclusion]:
        def find() -> Iterator[Inclusion]:
            for include in self.reading(template).includes:
                for link in self._links(template.spec, template.file, include.name):
                    if link.template == template or not (link.part and self._is_page(link.template)):
                        yield Inclusion(template, include, link)
            if template.spec.has_parts and self._is_page(template):
                yield from self._layouts(template)

        return self._frameworks.remembered(self._view, ("included", template), lambda: list(find()))

    def _is_page(self, template: Template) -> bool:
        return any(not each.link.part for each in self.of(template))

    def _layouts(self, page: Template) -> Iterator[Inclusion]:
        """A layout includes a part that each page defines. That is told as the page's extending the layout."""
        layouts = {
            Link(other, include.part): offset
            for part, offset in reversed(self.reading(page).parts.items())
            for other in self.spelling(f'"{part}"')
            if other.spec is page.spec and not self._is_page(other)
            for include in self.reading(other).includes
            if include.name == part
        }
        for link, offset in layouts.items():
            reason = Reason.AMBIGUOUS if len({each.template for each in layouts}) > 1 else Reason.NONE
            yield Inclusion(page, Include("", offset, data=Expression(CONTEXT)), link._replace(reason=reason))

    def _names(self, file: File, match: Match) -> list[str]:
        if "own_name" in match.options:
            handler = self._view.enclosing(file, match.captures["call"].start)
            return [handler.name] if handler else []
        return [named(match.options.get("path", ""), each) for each in _texts(match.term("template"))]

    def _links(self, spec: TemplatesSpec, origin: File, name: str) -> list[Link]:
        def find() -> list[Link]:
            found = self._parts_named(spec, origin, name)
            found = found or [Link(Template(each, spec)) for each in self._files_named(spec, origin, name)]
            nearness = [shared_folders(each.template.file.path, origin.path) for each in found]
            found = [each for each, shared in zip(found, nearness, strict=True) if shared == max(nearness)]
            return [each._replace(reason=Reason.AMBIGUOUS) for each in found] if len(found) > 1 else found

        return self._frameworks.remembered(self._view, ("links", spec, origin.id, name), find)

    def _files_named(self, spec: TemplatesSpec, origin: File, name: str) -> list[File]:
        name, folder = name.replace(spec.separator, "/"), posixpath.dirname(origin.path)
        head, slash, tail = name.lstrip("~/").rpartition("/")
        owner = re.search(spec.owner, origin.path) if spec.owner else None
        parts = {
            "name": head + slash + tail,
            "head": head + slash,
            "tail": tail,
            "beside": posixpath.normpath(posixpath.join(folder, name)),
            "owner": owner[owner.lastindex or 0] if owner else "\0",
        }
        candidates = self._by_stem(spec).get(_stem(tail), ())
        for pattern in spec.lookup if candidates else ():
            filled = re.sub(r"\{([a-z]+)\}", lambda match: re.escape(parts[match[1]]), pattern)
            if found := [each for each in candidates if re.search(rf"(?:^|/)(?:{filled})$", each.path)]:
                return found
        return []

    def _by_stem(self, spec: TemplatesSpec) -> dict[str, list[File]]:
        def sort() -> dict[str, list[File]]:
            found, is_template = defaultdict(list), re.compile(spec.files).search
            for path in sorted(filter(is_template, self._view.files)):
                found[_stem(path)].append(self._view.files[path])
            return found

        return self._frameworks.remembered(self._view, ("stems", spec), sort)

    def _parts_named(self, spec: TemplatesSpec, origin: File, name: str) -> list[Link]:
        holders = self._frameworks.holding(self._view, f'"{name}"') if spec.has_parts else ()
        templates = [Template(each, spec) for each in holders if re.search(spec.files, each.path)]
        found = [each for each in templates if name in self.reading(each).parts]
        found = [each for each in found if each.file == origin] or found
        return [Link(found[0], name)] if len(found) == 1 else []

    # And back.

    def of(self, template: Template) -> list[Rendering]:
        def find() -> list[Rendering]:
            spec = template.spec
            files = [template.file] if template.inline else []
            files += [
                each
                for word in self._words(template)
                for each in self._frameworks.files(self._view, spec, word)
            ]
            made = (each for file in dict.fromkeys(files) for each in self.made_in(file, spec))
            return [each for each in made if each.link.template == template]

        return self._frameworks.remembered(self._view, ("renderings", template), find)

    def including(self, template: Template) -> list[Inclusion]:
        def find() -> list[Inclusion]:
            others = dict.fromkeys(each for word in self._words(template) for each in self.spelling(word))
            found = (
                each for other in others if other.spec is template.spec for each in self.included_in(other)
            )
            return [each for each in found if each.link.template == template]

        return self._frameworks.remembered(self._view, ("inclusions", template), find)

    def _words(self, template: Template) -> list[str]:
        """What a file must hold to render it."""
        if template.inline or template.spec.has_script:
            return []
        spelt = re.search(template.spec.spelt, template.file.path)
        reading = self.reading(template) if template.spec.has_parts else Reading()
        parts = {*reading.parts, *(each.name for each in reading.includes)}
        return [*(spelt.groups() if spelt else ()), *(f'"{each}"' for each in sorted(parts))]


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0].lstrip("_")


def _texts(term: Term | None, depth: int = 4) -> Iterator[str]:
    """The strings that a term can be."""
    if isinstance(term, terms.Text):
        yield term.value
    elif isinstance(term, terms.Name) and depth:
        yield from _texts(term.value, depth - 1)
    elif isinstance(term, terms.Choice | terms.Items):
        for each in term.arms if isinstance(term, terms.Choice) else term.items:
            yield from _texts(each, depth)
