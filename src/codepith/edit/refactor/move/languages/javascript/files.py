"""Moves a JavaScript or TypeScript file, or a component."""

import posixpath
from collections.abc import Iterator

from codepith.edit.refactor.move.languages.javascript.modules import (
    EXTENSION,
    INDEX,
    Modules,
)
from codepith.edit.refactor.move.mover import Spelling, refusal


class Mover(Modules):
    def plan(self) -> None:
        self.doubt_own_folder()
        if (
            declarations := EXTENSION.sub(".d.ts", self.origin)
        ) != self.origin and declarations in self.view.files:
            self.warnings.append(f"{declarations} stays where it is")
        for path in (self.origin, *self.importers, *self._mentioning()):
            for found in self.outline(path).imports:
                module = self.module_of(path, found.binding)
                if found.binding.module and self.origin in (path, module):
                    self.respell(
                        path,
                        found,
                        self.respelt(found.binding, self.path_after(path), self.path_after(module), path),
                    )
        stem = EXTENSION.sub("", self.target)
        if twins := [
            each
            for each in self.after.tree.view.files
            if each != self.target and INDEX.sub("", EXTENSION.sub("", each)) == stem != each
        ]:
            raise refusal(f"An import could not tell {self.target} from {twins[0]}", "Choose another path")

    def _mentioning(self) -> Iterator[str]:
        """The files that may name the origin in a call that the index does not follow, such as `jest.mock`."""
        name = posixpath.basename(INDEX.sub("", EXTENSION.sub("", self.origin)))
        return filter(
            self.is_code, (each.file.path for each in self.words.find(self.view, f"/{name}").matches)
        )

    def spellings(self) -> list[Spelling]:
        old, new = (EXTENSION.sub("", each) for each in (self.origin, self.target))
        return [Spelling(old, new)] if "/" in old else []
