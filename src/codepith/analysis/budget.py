"""The budget of work, which depends neither on the clock nor on caches: one tree always gives one answer."""

from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.syntax.constructors import is_constructor

WORK = 1500
_NAMESAKES_A_FILE = 4  # So many definitions of a name have about as many uses as one file.


class Budget:
    """Counts the files that must be searched for a name."""

    def __init__(self, view: IndexView, work: int = WORK) -> None:
        self._view, self._left = view, work
        self._costs: dict[str, int] = {}
        self._sought: set[str] = set()
        self._namesakes: dict[str, int] = {}

    def cost(self, symbol: Symbol) -> int:
        names = {symbol.name}
        if is_constructor(symbol):
            names.add(symbol.qualified.rpartition(".")[0].rpartition(".")[2])
        for name in names - self._costs.keys():
            self._costs[name] = len(self._view.files_using(name))
        return 1 + sum(self._costs[name] for name in names)

    def spend(self, symbol: Symbol) -> bool:
        """False, and nothing is spent, if finding its uses would cost more than is left."""
        if (cost := self.cost(symbol) + self._namesakes_cost(symbol.name)) > self._left:
            return False
        self._left -= cost
        self._sought.add(symbol.name)
        return True

    def _namesakes_cost(self, name: str) -> int:
        """Each override of a method has all the uses of its name judged again, and one file can hold thousands."""
        if name in self._sought and name not in self._namesakes:
            self._namesakes[name] = len(self._view.symbols_named(name))
        return max(0, self._namesakes.get(name, 0) // _NAMESAKES_A_FILE - self._costs[name])
