import spacy
from spacy.cli.evaluate import evaluate
from spacy.tokens import DocBin
from spacy.training import Corpus


def docs_in(path):
    return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))


def scores(project, path, exact=False):
    nlp = spacy.load(project.model, config={"components.appraisal_tagger.scorer.exact": exact})
    return {name: x for name, x in nlp.evaluate(list(Corpus(path)(nlp))).items() if "spans" in name}


def test_the_scorer_gives_the_agreement_commands_figures(project, tmp_path):
    project.write("late/d.txt", "  So #badday \n for us")
    rows = project.sheet()
    rows.remove(project.find(rows, "fine"))
    project.find(rows, "grim")["span"] = "grim day"
    rows += [{"row": 4, "span": "bad", "category": "reaction"}]
    options, gold = ("--corrected", project.save(rows)), tmp_path / "gold.spacy"
    project.run("export", *options, "-o", gold)
    last = docs_in(gold)[-1]
    assert last.text == "  So #badday \n for us"
    assert [(s.text, s.label_, s.kb_id_) for s in last.spans["appraisal"]] == [
        ("bad", "APPRECIATION", "reaction")
    ]
    found = evaluate(str(project.model), gold, spans_key="appraisal")
    *labels, total = project.rows("agreement", *options)
    assert round(found["spans_appraisal_f"], 4) == total["f1"] < 1
    assert round(scores(project, gold, exact=True)["spans_appraisal_f"], 4) == total["exact_f1"]
    for row in labels:
        assert round(found["spans_appraisal_per_type"][row["label"]]["r"], 4) == row["recall"]


def test_only_what_was_checked_is_scored(project, tmp_path):
    gold = tmp_path / "gold.spacy"
    project.run("export", "--category", "tenacity", "-o", gold)
    assert scores(project, gold)["spans_appraisal_per_type"] == {
        "JUDGEMENT": {"p": 1, "r": 1, "f": 1}
    }
    DocBin(docs=[spacy.blank("en")("He is brave")]).to_disk(gold)
    assert scores(project, gold) == {}


def test_a_book_goes_round_in_parts_that_a_pipeline_accepts(project, tmp_path):
    paragraph = "The nurse was brave. " + "Then the committee adjourned until Wednesday. " * 40
    book = "\n\n".join([paragraph] * 60)
    project.write("late/z.txt", book)
    rows = project.sheet()
    assert int(rows[-1]["start"]) == book.rindex("brave") > 100_000
    project.run("export", "--corrected", project.save(rows), "-o", tmp_path / "gold.spacy")
    parts = docs_in(tmp_path / "gold.spacy")[3:]
    assert len(parts) > 1 and "".join(doc.text for doc in parts) == book
    assert [span.text for doc in parts for span in doc.spans["appraisal"]] == ["brave"] * 60
