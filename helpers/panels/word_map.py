"""Lesson 07: a flat map of chosen words, at several stages of training."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from helpers.drawing import palette
from helpers.drawing.charts import picture
from helpers.drawing.maps import word_map
from helpers.drawing.markup import Html, join, note, notice, short
from helpers.drawing.tokens import chip
from helpers.panels.base import Panel
from helpers.panels.controls import choice, text_box
from helpers.text import tokenize
from helpers.vectors.search import WordVectors

MOST_WORDS = 40


def map_panel(stages: Mapping[str, WordVectors], scores: np.ndarray, words: Sequence[str]) -> Panel:
    """`scores[i]` is how positive word i ends up; it colours the point at every stage."""
    strong = np.percentile(np.abs(scores), 75)
    kinds = {"negative": palette.NEGATIVE, "mild": palette.MUTED, "positive": palette.POSITIVE}
    colours = np.array(list(kinds.values()))[np.digitize(scores, [-strong, strong])]
    key = [chip(name, colour=palette.tint(colour, 0.5)) for name, colour in kinds.items()]

    def draw(text: str, stage: str, method: str) -> Html:
        table, typed = stages[stage], list(dict.fromkeys(tokenize(text)))
        known = [word for word in typed if word in table.rows][:MOST_WORDS]
        if len(known) < 4:
            return notice("A map needs at least four words that the model knows.")
        rows = [table.rows[word] for word in known]
        if method == "PCA":
            pca = PCA(2).fit(table.vectors[rows])
            points = pca.transform(table.vectors[rows])
            points *= 1 if points[:, 0] @ scores[rows] > 0 else -1  # positive words on the right
            first, second = pca.explained_variance_ratio_
            names = (f"First direction ({first:.1%} of the variance)", f"Second ({second:.1%})")
        else:
            tsne = TSNE(perplexity=len(rows) / 4, max_iter=400, method="exact", random_state=0)
            points, names = tsne.fit_transform(table.vectors[rows]), ("No unit", "No unit")
        heading = f"{len(known)} words {stage}, flattened by {method}"
        axes = word_map(points, known, list(colours[rows]), heading, names)
        left_out = short(", ".join(word for word in typed if word not in known), 50)
        return join(
            picture(axes),
            note("In the trained model: ", *key, f" Left out: {left_out}" if left_out else ""),
        )

    controls = {
        "text": text_box("Words", " ".join(words), lines=3),
        "stage": choice("Stage", list(stages), list(stages)[-1]),
        "method": choice("Method", ["PCA", "t-SNE"]),
    }
    return Panel(draw, controls, height=452)
