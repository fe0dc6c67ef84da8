"""Writes the papers' page and its plots from the experiments' results."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from scripts.papers import bouazizi, emotion_corpora, korenek, plots, published

_TEMPLATE = Path(__file__).with_name("page.md.jinja")
_MODELS = {
    "majority": "Always the commonest class",
    "config": "The paper's config",
    "tfidf": "TF-IDF in a linear SVM",
    "packaged": "Default model, as packaged",
    "fine_tuned": "Default model, fine-tuned",
    "told_the_topic": "Default model, fine-tuned and told the topic",
}


def write_page(
    sanders: korenek.SandersResults, emotions: bouazizi.EmotionResults, docs: Path
) -> Path:
    """Write papers.md in a folder, and its plots in that folder's `plots`."""
    folder = docs / "plots"
    folder.mkdir(parents=True, exist_ok=True)
    folds = [sanders.folds == fold for fold in range(korenek.FOLDS)]
    plots.accuracy_by_fold(
        {
            name: [sanders.outcomes[key].where(fold).accuracy for fold in folds]
            for key, name in _MODELS.items()
        },
        published.SANDERS.accuracy,
        folder / "sanders_folds.svg",
    )
    seven = emotions.by_classes[7]
    plots.confusions(
        {"Published, on its own corpus": published.BOUAZIZI[7]}
        | {_MODELS[key]: seven[key] for key in ("config", "fine_tuned")},
        folder / "emotion_confusion.svg",
    )
    plots.accuracy_by_k(emotions.by_k, folder / "accuracy_by_k.svg")

    environment = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        finalize=_format_number,
    )
    page = environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        sanders=sanders,
        near_duplicate=korenek.NEAR_DUPLICATE,
        emotions=emotions,
        sources=emotion_corpora.SOURCES,
        published=published,
        models=_MODELS,
    )
    path = docs / "papers.md"
    path.write_text(page, encoding="utf-8")
    return path


def _format_number(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.1f}"
    return f"{value:,}" if isinstance(value, int) else value
