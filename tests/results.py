def results(doc, cats=True):
    """Every public result of a Doc, as JSON values."""

    def texts(spans):
        return [span.text for span in spans]

    found = {
        "normalized": doc._.normalized_text,
        "score": doc._.appraisal_score,
        "appraisal": [
            [span.text, span.label_, a.category, a.value, a.score, a.negated, texts(a.modifiers)]
            for span in doc.spans["appraisal"]
            for a in [span._.appraisal]
        ],
        "targets": [
            [span.text, t.name, t.sentiment, t.score, t.pattern, texts(t.appraisals)]
            for span in doc.spans["targets"]
            for t in [span._.target]
        ],
        "patterns": doc._.pattern_features.round(4).tolist(),
        "matches": [[match.label, match.span.text] for match in doc._.pattern_matches],
    }
    if cats:
        found |= {"sentiment": doc._.sentiment, "emotion": doc._.emotion, "cats": doc.cats}
    return found
