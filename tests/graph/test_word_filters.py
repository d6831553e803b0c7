import random
import re
from contextlib import closing

from codepith.index.filters import Filters
from codepith.index.index import Index
from codepith.workspace.workspace import Workspace

WORDS = ["get", "x", "get_default", "Widget", "empty?", "$total", "größe", "合計", "<=>", "two words", "v2"]


def test_no_file_with_the_word_is_missed_through_any_edits(tmp_path):
    rng, filters, texts = random.Random(0), Filters(), {}
    with closing(Index(Workspace(tmp_path))) as index:
        for turn in range(6):
            for number in rng.sample(range(40), 30 if turn == 0 else 2):
                filler = [f"w{rng.random()}\n" for _ in range(rng.choice([0, 5, 500]))]
                text = rng.choice(" .(\n—").join(rng.sample(WORDS, rng.randrange(4)) + filler)
                texts[f"{number}.txt"] = text
                (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
            with index.view() as view:
                for word in WORDS:
                    whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
                    found = [each.path for each in filters.with_word(view, word)]
                    assert len(found) == len(set(found))
                    assert set(found) >= {path for path, text in texts.items() if whole.search(text)}


def test_a_part_of_a_longer_word_costs_no_read(tmp_path):
    (tmp_path / "whole.txt").write_text("cart.get(1), GET_DEFAULT")
    (tmp_path / "part.txt").write_text("widget get_default_size")
    with closing(Index(Workspace(tmp_path))) as index, index.view() as view:
        for word in ("get", "get_default"):
            assert [each.path for each in Filters().with_word(view, word)] == ["whole.txt"]
