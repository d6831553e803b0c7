"""A library's declaration file, which finds members in two ways that a project's source seldom needs.

declare module "*.svg" { const url: string; export default url }     // A block has exports of its own.
declare module "../index" { interface Static { debounce(): void } }  // Another file adds to a type.
"""

from collections.abc import Callable

from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.graph.modules.lookup import ModuleLookup
from codepith.graph.units import Decl, StoredFacts, Unit
from codepith.model import File

DECLARATION_ENDINGS = (".d.ts", ".d.mts", ".d.cts")


class DeclarationFile(Unit):
    def __init__(
        self, file: File, facts: StoredFacts, modules: ModuleLookup, extending: Callable[[str], list[Unit]]
    ) -> None:
        """`extending` gives the units that may add a member of some name to this one's types."""
        super().__init__(file, facts, modules)
        self._extending = extending

    def members(self, parent: int, name: str) -> list[Decl]:
        found = super().members(parent, name)
        if found or parent < 0:
            return found
        owner = self.decl(parent)
        return self._exported_by(owner, name) if owner.is_module else self._added_to(owner, name)

    def _exported_by(self, block: Decl, name: str) -> list[Decl]:
        """The file's unnamed exports are those of all its blocks. Each names something in its own."""
        paths = (*self.interface.exported(DEFAULT_EXPORT), *self.interface.exported(WHOLE_EXPORT))
        names = {each.last_name for each in paths}
        whole = [each for each in block.children if each.name in names]
        if name == DEFAULT_EXPORT:
            return whole or [block]  # With no default of its own, the module stands for it.
        return [member for each in whole for member in each.children if member.name == name]

    def _added_to(self, owner: Decl, name: str) -> list[Decl]:
        units = self._extending(name) if owner.is_type else ()
        parts = (each for unit in units for each in unit.decls(unit.interface.declarations(owner.kind)))
        return [x for part in parts if part.name == owner.name for x in part.children if x.name == name]
