"""Scopes: what the groups and mounts around a registration add to its path, its name and its handler."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from codepith.graph.frameworks.routes.evaluator import HOLE, Evaluator
from codepith.graph.frameworks.routes.handlers import Handler, Handlers, shared_folders
from codepith.graph.frameworks.routes.paths import UNKNOWN_PART, forms_of, joined
from codepith.graph.frameworks.routes.registrations import Registration, Role, Site
from codepith.graph.frameworks.routes.routers import Routers
from codepith.model import Symbol
from codepith.syntax.source_file import Span

OWN_NAME = "{action}"
_MAX_SCOPES = 16  # Of one router that is mounted many times.


@dataclass(frozen=True)
class Scope:
    path: str = ""
    name: str = OWN_NAME  # A template for the names of its routes.
    module: str = ""  # What the names of its controllers start with.
    controller: Handler = None
    action: str = ""  # The default for its routes.
    is_of_resource: bool = False  # It is a resource's collection or member.
    versions: tuple[str, ...] = ()
    collection: "Scope | None" = None  # These two are set inside a resource.
    member: "Scope | None" = None

    def on(self, place: str | None) -> "Scope":
        return {"collection": self.collection, "member": self.member}.get(place or "") or self

    def name_of(self, own: str) -> str:
        return self.name.replace(OWN_NAME, own)


class Scopes:
    def __init__(
        self, evaluator: Evaluator, handlers: Handlers, registrations: Sequence[Registration]
    ) -> None:
        self._evaluator, self._handlers = evaluator, handlers
        self.routers = Routers(evaluator, registrations)
        self._roots = [each for each in registrations if each.role is Role.ROOT]
        self._inside: dict[Site, list[Scope]] = {}

    def string(self, registration: Registration, part: str) -> str | None:
        return self._evaluator.string(registration.file, registration.parts.get(part))

    def paths(self, registration: Registration) -> list[str]:
        """Its own, with no prefix."""
        written = self._evaluator.strings(registration.file, registration.parts.get("path")) or [""]
        is_regex = "regex" in registration.match.options
        if "optional_path" in registration.match.options:
            written = [each for each in written if "/" in each] or [""]
        return [form for each in written for form in forms_of(each, registration.spec, is_regex=is_regex)]

    def of(self, registration: Registration) -> list[Scope]:
        """Those that it is registered in. There are several if its router is mounted twice."""
        if receivers := self.routers.receivers(registration):
            found = [scope for site in receivers for scope in self._in(site, registration)]
        else:
            found = self._outside(registration.site, registration)
        found = list(dict.fromkeys(found))[:_MAX_SCOPES]
        # A prefix that is only set in some deployments is unknown, and the default is not.
        return [each for each in found if UNKNOWN_PART not in each.path] or found

    def _outside(self, site: Site, asker: Registration) -> list[Scope]:
        if mounts := self.routers.mounts.get(site):
            return [scope for each in mounts for scope in self._entered(each, self.of(each))]
        if holder := self.routers.around(site):
            return self._in(holder, asker)
        roots = [each for each in self._roots if each.spec is asker.spec]
        if roots:
            return self._at_root(site, roots)
        prefixes = asker.spec.file_prefixes.items()
        return [Scope(next((path for ending, path in prefixes if f"/{site.file.path}".endswith(ending)), ""))]

    def _at_root(self, site: Site, roots: Sequence[Registration]) -> list[Scope]:
        """The nearest prefix, and after it the nearest place for a version."""
        scopes = [Scope()]
        for is_version in (False, True):
            alike = [each for each in roots if ("version" in each.match.options) == is_version]
            if alike:
                root = max(alike, key=lambda each: shared_folders(each.file.path, site.file.path))
                scopes = list(self._entered(root, scopes))
        return scopes

    def prefixes(self, route: Registration, scope: Scope) -> list[str]:
        """The scope's path, for each version that the route has."""
        token = route.spec.version_token
        if not token or token not in scope.path:
            return [scope.path]
        unversioned = re.sub(f"/[^/]*{re.escape(token)}", "", scope.path)
        versions = self._versions(route, scope) or (HOLE,)
        return [unversioned if HOLE in each else scope.path.replace(token, each) for each in versions]

    def _versions(self, registration: Registration, scope: Scope) -> tuple[str, ...]:
        """One that is no string is the library's mark for "any version"."""
        own = self._evaluator.strings(registration.file, registration.parts.get("version"))
        return tuple(own) or scope.versions

    def _in(self, site: Site, asker: Registration) -> list[Scope]:
        if site not in self._inside:
            self._inside[site] = [Scope()]  # What a router that is mounted in itself meets.
            groups = self._groups(site)
            found = [scope for each in groups for scope in self._in_group(site, each)]
            self._inside[site] = found if groups else self._outside(site, asker)
        return self._inside[site]

    def _groups(self, site: Site) -> list[Registration]:
        """Its own, or else those of its nearest base class that has any."""
        groups = self.routers.groups.get(site, [])
        if own := [each for each in groups if "base" not in each.parts]:
            return [each for each in own if "unserved" in each.match.options] or own
        bases = (self._handlers.named_by(site.file, each.parts["base"]) for each in groups)
        for base in (each for named in bases for each in self._handlers.ancestry(named)):
            groups = self.routers.groups.get(Site(base.file, Span(base.start, base.end)), [])
            if inherited := [each for each in groups if "base" not in each.parts]:
                return inherited
        return []

    def _in_group(self, site: Site, group: Registration) -> Iterator[Scope]:
        if "unserved" in group.match.options or ("label" in group.parts and site not in self.routers.mounts):
            return
        if group.role is Role.RESOURCE:
            yield from (self.in_resource(group, each) for each in self.of(group))
        elif mounts := self.routers.mounts.get(site):
            for mount in mounts:
                replaced = mount.parts if group.spec.mount_replaces else {}
                own = replace(
                    group, parts={key: term for key, term in group.parts.items() if key not in replaced}
                )
                yield from self._entered(own, list(self._entered(mount, self.of(mount))))
        else:
            yield from self._entered(group, self.of(group))

    def _entered(self, group: Registration, outer: Sequence[Scope]) -> Iterator[Scope]:
        spec = group.spec
        for scope in outer:
            scope = self.with_controller(group, scope.on(self.string(group, "on")))
            scope = replace(scope, action=self.string(group, "action") or scope.action)
            scope = replace(scope, versions=self._versions(group, scope))
            if name := self.string(group, "name"):
                scope = replace(scope, name=scope.name_of(name + spec.separator + OWN_NAME))
            yield from (replace(scope, path=joined(scope.path, each, group)) for each in self.paths(group))

    def with_controller(self, registration: Registration, scope: Scope, default: str = "") -> Scope:
        """The scope, with the module and the controller that the registration names."""
        if module := self.string(registration, "module"):
            scope = replace(scope, module=f"{scope.module}{module}/")
        term = registration.parts.get("controller")
        if name := self.string(registration, "controller") or ("" if term else default):
            return replace(scope, controller=self.controller(registration, scope, name))
        return replace(scope, controller=self._handlers.named_by(registration.file, term)) if term else scope

    def controller(self, registration: Registration, scope: Scope, name: str) -> Symbol | None:
        full = name if name.startswith(("/", "\\")) else scope.module + name
        return self._handlers.controller(registration.file, full, registration.spec)

    def in_resource(self, resource: Registration, outer: Scope) -> Scope:
        """The scope of what is nested in a resource. It holds those of its collection and its members."""
        spec, keys = resource.spec, resource.spec.resources
        assert keys, f"{spec.framework}/routes.toml needs [resources]"
        written, is_singular = self.string(resource, "noun") or "", "singular" in resource.match.options
        *parents, own = written.split(".") if keys.nested_parameter else [written]
        scope = self.with_controller(
            resource, outer.on(self.string(resource, "on")), _plural(own) if is_singular else own
        )
        if is_singular and not scope.controller:  # A noun such as "data" is its own plural.
            scope = self.with_controller(resource, outer.on(self.string(resource, "on")), own)
        names = self.names_of(resource, scope)
        path = scope.path
        for parent in parents:
            parameter = keys.nested_parameter.format(singular=_singular(parent), parameter=keys.parameter)
            path = joined(path, f"{parent}/{{{parameter}}}", resource)
        given = self.string(resource, "path")
        [segment, *_] = forms_of(
            own if given is None else given, spec, is_regex="regex" in resource.match.options
        )
        path = joined(path, segment, resource)

        def one(template: str) -> str:
            return (
                path
                if is_singular
                else f"{path}{'/' * bool(segment)}{{{template.format(**names, parameter=parameter)}}}"
            )

        fields = (self._field(scope.controller, each) for each in keys.parameter_fields)
        parameter = self.string(resource, "parameter") or next(filter(None, fields), keys.parameter)
        collection = replace(scope, path=path, name=keys.collection_name.format(**names), is_of_resource=True)
        member = replace(
            scope, path=one(parameter), name=keys.member_name.format(**names), is_of_resource=True
        )
        name = scope.name_of(names["singular"] + spec.separator + OWN_NAME)
        return replace(
            scope, path=one(keys.nested_parameter), name=name, collection=collection, member=member
        )

    def names_of(self, resource: Registration, scope: Scope) -> dict[str, str]:
        """The values for the templates of `Resources`."""
        keys, name = resource.spec.resources, self.string(resource, "name")
        if not name and keys and keys.name_field:
            field = self._handlers.member(scope.controller, keys.name_field)
            start = field and re.search(r"=[\s(]*(?:\w+\.)*?([A-Z]\w*)", self._handlers.text_of(field))
            name = start[1].lower() if start else None
        name = name or self.string(resource, "noun") or ""
        one = name if "singular" in resource.match.options else _singular(name.rpartition(".")[2])
        return {"plural": name, "singular": one, "prefix": scope.name_of(""), "action": OWN_NAME}

    def _field(self, owner: Handler, name: str) -> str | None:
        field = self._handlers.member(owner, name)
        value = field and re.search(r"""["'](\w+)["']""", self._handlers.text_of(field))
        return value[1] if value else None


def _singular(noun: str) -> str:
    """By the regular rules of English."""
    return re.sub(
        r"(?:(?<=ss|ch|sh|us)e|(?<=x)e|(?<!s))s$", "", re.sub(r"ies$", "y", re.sub(r"lves$", "lf", noun))
    ).replace("-", "_")


def _plural(noun: str) -> str:
    if noun.endswith("s") and not noun.endswith(("ss", "us")):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
