"""The keys of `events.toml` and `settings.toml`. docs/templates.md lists the options of `events.scm`."""

from collections.abc import Mapping

from codepith.syntax.frameworks.spec import TopicSpec
from codepith.syntax.schema import Words


class EventsSpec(TopicSpec, topic="events"):
    # The methods of a model that send events, such as `save`, with those events.
    triggers: Mapping[str, Words] = {}
    manager: str = ""  # A member through which a model's class offers them, as in `Cart.objects.create()`.
    entry_points: Words = frozenset()  # What is sent is a class, and these are its methods that then run.
    alias: str = ""  # A variable whose value holds this text is injected wherever it is used as a type.


class SettingsSpec(TopicSpec, topic="settings"):
    """The query captures as `@setting` each keyword that overrides one."""

    named_by: str  # The variable whose value is the dotted name of the module of settings.
    reader: str  # The library's object that has a member for each setting.
