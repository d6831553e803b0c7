"""Finds notes by words and by meaning."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from codepith.cancellation import checkpoint
from codepith.embedding.store import text_hash
from codepith.index.vectors import Embedder
from codepith.index.words import split_words, stem
from codepith.memory.records import Note
from codepith.memory.store import NoteStore
from codepith.search.question import STOP_WORDS

if TYPE_CHECKING:
    from codepith.embedding.encoder import Encoder

# A note's score is the sum of these, each times a signal between 0 and 1.
_WEIGHT_MEANING = 1.0
_WEIGHT_WORDS = 0.35
_WEIGHT_PHRASE = 0.5
_RELATED_COSINE = 0.25  # Unrelated sentences seldom pass this.

_SAME_OVERLAP = 0.6  # The share of words in common that makes two notes near duplicates.
_ALIKE_OVERLAP = 0.2  # From here on, meaning decides.
_SAME_COSINE = 0.68
_DUPLICATE_CANDIDATES = 5

_EMBEDDING_SECONDS = 2.0
_NOTES_A_STEP = 16
_NOTE_TOKENS = 256


class Recalled(NamedTuple):
    ids: list[str]  # Best first.
    unembedded: int  # Notes that only their words could find. Each search embeds more of them.


def key_terms(text: str) -> list[str]:
    words = split_words(text)
    return list(dict.fromkeys(map(stem, [word for word in words if word not in STOP_WORDS] or words)))


def rank(query: str, texts: dict[str, str], word_scores: dict[str, float], embedder: Embedder) -> Recalled:
    """`texts` is by id, newest first, which is also the order of equal scores."""
    cosines = similarities(embedder, query, list(texts.values()))
    best_words = max(word_scores.values(), default=1.0)
    phrase = query.strip().casefold()
    scores = {}
    for (note_id, text), cosine in zip(texts.items(), cosines, strict=True):
        has_phrase, meaning = phrase in text.casefold(), cosine or 0.0
        if has_phrase or note_id in word_scores or meaning >= _RELATED_COSINE:
            words = word_scores.get(note_id, 0.0) / best_words
            scores[note_id] = _WEIGHT_MEANING * meaning + _WEIGHT_WORDS * words + _WEIGHT_PHRASE * has_phrase
    return Recalled(sorted(scores, key=lambda note_id: -scores[note_id]), cosines.count(None))


def similar_by_words(store: NoteStore, note: Note) -> list[tuple[Note, float]]:
    """Other notes that share many of this one's words, with the share. Most alike first."""
    terms = set(key_terms(note.text))
    ids = store.with_terms(sorted(terms), _DUPLICATE_CANDIDATES + 1)
    others = [other for note_id in ids if note_id != note.id and (other := store.note(note_id))]
    shares = [(other, set(key_terms(other.text))) for other in others]
    alike = [(other, len(terms & theirs) / len(terms | theirs)) for other, theirs in shares]
    return sorted(
        (pair for pair in alike if pair[1] >= _ALIKE_OVERLAP), key=lambda pair: (-pair[1], pair[0].created)
    )


def near_duplicate(text: str, alike: list[tuple[Note, float]], embedder: Embedder) -> Note | None:
    if not alike or alike[0][1] >= _SAME_OVERLAP:
        return alike[0][0] if alike else None
    cosines = [cosine or 0.0 for cosine in similarities(embedder, text, [other.text for other, _ in alike])]
    return alike[cosines.index(max(cosines))][0] if max(cosines) >= _SAME_COSINE else None


def similarities(embedder: Embedder, query: str, texts: Sequence[str]) -> list[float | None]:
    """The query's cosine with each text. None without the model, or if there was no time to embed the text."""
    # It waits for a server's model, since notes are read first of all, and a reply does not say that it did without.
    encoder = embedder.model.encoder() if texts else None
    if encoder is None:
        return [None] * len(texts)
    import numpy as np

    keys = [text_hash("note\n" + text) for text in texts]
    vectors = embedder.cache.get_many(encoder.key, keys)
    fresh = _embed_for_a_while(
        encoder, {k: text for k, text in zip(keys, texts, strict=True) if k not in vectors}
    )
    embedder.cache.put_many(encoder.key, fresh)
    vectors |= fresh
    matrix = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(len(vectors), -1).astype(np.float32)
    cosines = matrix @ encoder.encode([query], _NOTE_TOKENS, queries=1)[0] / np.linalg.norm(matrix, axis=1)
    by_key = dict(zip(vectors, cosines.tolist(), strict=True))
    return [by_key.get(key) for key in keys]


def _embed_for_a_while(encoder: "Encoder", texts: dict[bytes, str]) -> dict[bytes, bytes]:
    from codepith.embedding.encoder import pack

    keys, vectors = list(texts), {}
    deadline = time.monotonic() + _EMBEDDING_SECONDS
    for start in range(0, len(keys), _NOTES_A_STEP):
        step = keys[start : start + _NOTES_A_STEP]
        for key, vector in zip(
            step, pack(encoder.encode([texts[k] for k in step], _NOTE_TOKENS)), strict=True
        ):
            vectors[key] = vector.tobytes()
        checkpoint()
        if time.monotonic() > deadline:
            break
    return vectors
