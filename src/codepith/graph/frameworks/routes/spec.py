"""The keys of `routes.toml` and `requests.toml`, and the captures of their queries.

A *part* of a pattern is a capture, or an argument that a `#set!` of that name selects: see `Match.term`.
Each pattern of `routes.scm` captures one of these, and has some of their parts:

    @route     One path. Parts: path, method, name, and handler or @function (the name in its declaration).
    @group     A router, or a block or class, whose routes share a prefix. Parts: path, name, module, controller,
               action, on ("member" or "collection"), base (a class whose group it has, if it has none itself).
    @mount     Puts the router `child` under a prefix. Parts: child, path, name.
    @root      A prefix for every route of the framework. Parts: path, version.
    @resource  A controller's standard routes. Parts: noun, controller, module, path, name, parameter, only, except,
               names (a map from an action to its route's name).
    @action    One more route of a resource, declared in its class. Parts: @function, path, method, name, detail.
    @option    A call chained to a registration, as in `get(…)->name("x")`, or with @function another decorator of
               its handler. It hands the registration its parts.

A route or a group may have the part `version`, too.
`@router` is the receiver that any of them is called on. Without one, it belongs to the group or the mounted code
around it. A group with the part `label` counts only where a mount's child is that label. These options are no parts:

    regex          The path is one.
    optional_path  The argument is a path only if it has a slash.
    needs_path     It is no route unless it or its group has a path.
    absolute       A regex for the start of a path that ignores its prefix.
    file           A regex whose first group finds the route's path in that of its file.
    otherwise      The HTTP method of a function, if the call names none.
    singular       The resource has no id.
    without        The actions that this kind of resource lacks.
    whole_file     The group is the file.
    unserved       What the group holds is no route.

Each pattern of `requests.scm` captures a @request, with the parts url and method, or a @link, with the part name
or a @helper that is named after the route. A helper's option `receivers` is a regex for what it may be called on.
A request's @action names a method of the controller under test, in place of a URL.
"""

from collections.abc import Mapping
from typing import Literal, Optional

from codepith.syntax.frameworks.spec import Strings, TopicSpec
from codepith.syntax.schema import Regex, Table, Words


class Action(Table):
    """One of the standard routes of a resource."""

    handler: str  # The controller's method.
    methods: Words
    on: Literal["collection", "member"]
    path: str = ""  # After that of the collection or the member.
    name: str = ""  # A template, as those of `Resources`.


class Resources(Table):
    """In the templates, `{plural}` is the resource's name, `{singular}` that of one, and `{prefix}` the scope's."""

    actions: tuple[Action, ...]
    parameter: str  # The name of a member's id.
    nested_parameter: str = ""  # Its name in the routes that are nested in the resource.
    parameter_fields: Strings = ()  # The fields by which a controller renames it.
    name_field: str = ""  # The field whose value starts with the resource's default name.
    ending: str = ""  # Of every path.
    only_defined: bool = False  # An action that the controller lacks has no route.
    member_name: str = ""  # Of any other route of a member. `{action}` is that route's own name.
    collection_name: str = ""


class RoutesSpec(TopicSpec, topic="routes"):
    files: Regex = ""  # Only a file whose path has this can register routes.

    # Paths.
    # Each finds a parameter. Its groups: `name`, `optional`, `int`, `uuid`, and `rest` if it takes slashes too.
    parameters: tuple[Regex, ...] = ()
    hidden: Regex = ""  # What is written in a path and is no part of the URL.
    optional_brackets: bool = False  # What stands in round brackets may be left out.
    concatenates: bool = False  # No slash is put between a prefix and a path.
    drops_slash: bool = False  # A final slash means nothing.
    rooted: bool = False  # A call is no route unless its path is empty, or starts with a slash or a star.
    path_decides: bool = False  # The path alone picks the handler, which then refuses other methods.
    version_token: str = ""  # Stands in a root's path for the version. With none, its segment is left out.
    class_token: str = ""  # Stands in a path for the handler's class, less `Controller`.
    method_token: str = ""
    file_prefixes: Mapping[str, str] = {}  # By the ending of a file's path, its prefix if nothing mounts it.

    # Routers.
    receivers: Regex = ""  # What a receiver must be called, unless it is proved to be a router.
    mount_replaces: bool = False  # A mount's prefix stands in place of the router's own.
    child_file: str = (
        ""  # How a mount's string names a file, as "routes/{}.rb". The default is as an import does.
    )
    child_variable: str = "default"  # The name under which a mounted module offers its router.

    # Handlers. The first four are shared by all the frameworks of a language, since one may extend another.
    class_methods: Mapping[str, str] = {}  # The HTTP method that each method of a class serves.
    inherited: Mapping[str, Words] = {}  # The methods that each of the library's classes has.
    restriction: Regex = ""  # A decorator whose words are the only HTTP methods that a function serves.
    methods_field: str = ""  # The field in which a class lists the only HTTP methods that it serves.
    inline: Regex = ""  # What a file holds if it may register a function with no name.
    controller_file: str = ""  # How "books#show" names a file, as "controllers/{}_controller.rb".
    resources: Optional[Resources] = None  # noqa: UP045

    # Names, by which a link asks for a route.
    separator: str = "."  # After a group's name.
    default_name: Literal["", "handler", "path"] = ""


class RequestsSpec(TopicSpec, topic="requests"):
    link_suffix: Regex = ""  # What follows the route's name in that of a helper, as in `books_path`.
    from_root: bool = False  # A test may leave out the slash that a path starts with.
    tested_controller: Regex = ""  # Its group finds, in a test's path, the end of its controller's path.
    loose_names: bool = False  # A name that no route has in full is matched by its last part.
    templates: Strings = ()  # The endings of the files in which `template_link` is sought.
    template_link: Regex = ""  # Its first group is the name of a route.
