"""How a model is meant to be used, as its own files say: its pooling, and the prefixes that it was trained with."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

POOLING, CARD = "1_Pooling/config.json", "README.md"
_PROMPTS, _MODULES = "config_sentence_transformers.json", "modules.json"
FILES = (POOLING, CARD, _PROMPTS, _MODULES)

# Older models give their prefixes only in the card's text. Each is for a query, then for a document.
_CARD_PREFIXES = (
    ("search_query: ", "search_document: "),
    ("query: ", "passage: "),
    ("Represent this query for searching relevant code: ", ""),
    ("Represent this sentence for searching relevant passages: ", ""),
)


class Usage(NamedTuple):
    pools_first_token: bool = False  # Else it takes the mean of all.
    query_prefix: str = ""
    document_prefix: str = ""
    obstacle: str = ""  # Why it cannot be used here.


def usage_of(folder: Path) -> Usage:
    """A folder that says nothing holds a mean-pooled model."""
    try:
        pooling, settings = _json(folder / POOLING, {}), _json(folder / _PROMPTS, {})
        modes = [key.removeprefix("pooling_mode_") for key, on in pooling.items() if on is True]
        modes = [mode for mode in modes if mode != "include_prompt"] or [pooling.get("pooling_mode", "mean")]
        layers = [module["type"] for module in _json(folder / _MODULES, [])]
        prompts = settings.get("prompts") or {}
        prefixes = str(prompts.get("query", "")), str(prompts.get("document") or prompts.get("passage", ""))
    except (OSError, ValueError, AttributeError, TypeError, KeyError) as error:
        return Usage(obstacle=f"its settings cannot be read ({error})")
    if modes not in (["mean"], ["mean_tokens"], ["cls"], ["cls_token"]):
        return Usage(obstacle=f"it pools by {' and '.join(map(str, modes))}, and not by mean or first token")
    if any("Dense" in str(layer) for layer in layers):
        return Usage(obstacle="it needs a dense layer after pooling")
    return Usage(modes[0].startswith("cls"), *(prefixes if any(prefixes) else _prefixes_in(_card(folder))))


def base_model(folder: Path) -> str:
    """The model that this one was converted from, which has the settings that a conversion leaves out."""
    named = re.search(r"(?m)^base_model:[\s-]*(\w[\w.-]*/\w[\w.-]*)", _card(folder))
    return named[1] if named else ""


def _prefixes_in(card: str) -> tuple[str, str]:
    for pair in _CARD_PREFIXES:
        if all(re.search(f"[\"'`]{re.escape(prefix.rstrip(': '))}:", card) for prefix in pair if prefix):
            return pair
    return "", ""


def _card(folder: Path) -> str:
    return (folder / CARD).read_text("utf-8", "replace") if (folder / CARD).is_file() else ""


def _json(path: Path, default: Any) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else default
