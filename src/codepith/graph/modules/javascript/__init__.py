"""JavaScript and TypeScript. `lookup` tries a relative path, then what `tsconfig` maps, then `packages`."""

from codepith.graph.modules.javascript.lookup import Lookup as Lookup
