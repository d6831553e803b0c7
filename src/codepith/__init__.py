"""codepith gives a coding agent only the code that matters.

    from codepith import Project

    with Project("path/to/repository") as project:
        print(project.call("code_search", query="where is the discount applied").text)

`Project`, `Result` and `CodepithError` are the whole public API. Every submodule is private.
"""

from typing import TYPE_CHECKING, Any

from codepith.version import __version__ as __version__

if TYPE_CHECKING:
    from codepith.errors import CodepithError
    from codepith.project import Project, Result

__all__ = ["CodepithError", "Project", "Result"]


def __getattr__(name: str) -> Any:
    # Workers and the hook import this package too, and should not pay for the layers above them.
    if name in __all__:
        from codepith import project

        return getattr(project, name)
    raise AttributeError(f"module 'codepith' has no attribute {name!r}")
