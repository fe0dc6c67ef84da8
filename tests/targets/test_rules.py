import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "assets" / "cases/behaviour.jsonl")
    .read_text("utf-8")
    .splitlines()
]
STILL_FAILING = set()


def verdicts(doc):
    """Each target that is not neutral, as `+text` or `-text`, with its pattern."""
    targets = ((span.text, span._.target) for span in doc.spans["targets"])
    return {"-+"[t.score > 0] + text: t.pattern for text, t in targets if t.score}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            id=case["text"],
            marks=[pytest.mark.xfail(strict=True)] if case["text"] in STILL_FAILING else [],
        )
        for case in CASES
        if "targets" in case
    ],
)
def test_behaviour(matcher_nlp, case):
    doc = matcher_nlp(case["text"])
    spans = doc.spans["targets"]
    for word, sentiment in case["targets"].items():
        assert [span._.target.sentiment for span in spans if word in span.text] == [sentiment]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They serve a delicious stew.", {"+stew": "attributive"}),
        ("The stew was horrible.", {"-stew": "copula"}),
        ("The desk that I ordered for my office is ugly.", {"-desk": "copula"}),
        (
            "The sauna, the gym and the pool are lovely.",
            dict.fromkeys(["+sauna", "+gym", "+pool"], "copula"),
        ),
        ("I had the soup and the bread was awful.", {"-bread": "copula"}),
        ("The cake was great, rude waiter though.", {"+cake": "copula", "-waiter": "attributive"}),
        ("The Nimbo is a great phone.", {"+Nimbo": "classified"}),
        ("The worst part was the queue.", {"-queue": "identified"}),
        ("How ugly is that building!", {"-building": "inversion"}),
        ("It was wonderful to see the garden.", {"+garden": "extraposition"}),
        ("My wife was disappointed with the view.", {"-view": "trigger"}),
        ("The guard was rude to my son.", {"-guard": "copula"}),
        ("I love the pool and the sauna.", {"+pool": "verb_object", "+sauna": "verb_object"}),
        ("We loved the pool and the bar was awful.", {"+pool": "verb_object", "-bar": "copula"}),
        ("This hostel is highly recommended.", {"+hostel": "passive"}),
        ("The app crashes.", {"-app": "verb_subject"}),
        ("They ruined the steak.", {"-steak": "patient"}),
        ("The engine runs beautifully.", {"+engine": "manner"}),
        ("The app has so many glitches.", {"-app": "possession"}),
        ("Battery: awful.", {"-Battery": "label"}),
        ("Trains are better than buses.", {"+Trains": "copula", "-buses": "comparative"}),
        ("The film is not as good as the book.", {"-film": "copula", "+book": "comparative"}),
        ("The film is as good as the book.", {"+film": "copula"}),
        ("I prefer tea to coffee.", {"+tea": "verb_object", "-coffee": "comparative"}),
        ("I like the sofa but not the rug.", {"+sofa": "verb_object", "-rug": "comparative"}),
        ("The hotel was great except the lift.", {"+hotel": "copula", "-lift": "comparative"}),
        ("Nothing is better than pizza.", {"+pizza": "comparative"}),
        ("Zorvex's website is terrible.", {"-Zorvex": "possessor", "-website": "copula"}),
        ("The design of the chair is ugly.", {"-design": "copula", "-chair": "part_of"}),
        ("@zorvex you are useless", {"-@zorvex": "addressee"}),
        ("@zorvex your app is great", {"+@zorvex": "possessor", "+app": "copula"}),
        ("I bought a kettle for the office. It is awful.", {"-kettle": "pronoun"}),
        ("Got the boots and a hat, and they are great", {"+boots": "pronoun"}),
        ("Just finished the book. Amazing!", {"+book": "remark"}),
        (
            "The wait was long and the battery life is long.",
            {"-wait": "implied", "+battery life": "implied"},
        ),
        ("The price is not high.", {"+price": "implied"}),
        (
            "The fish is lovely but the chips swim in oil.",
            {"+fish": "copula", "-chips": "contrast"},
        ),
        ("So stupid RT @zorvex: the checkout is moving to the basement", {"-checkout": "S2"}),
        ("If you see the film, you will love it", {"+film": "pronoun"}),
        ("I love this https://example.com/nimbo-fold", {"+https://example.com/nimbo-fold": "S4"}),
        ("Why won't the app open?", {"-app": "P1"}),
        ("What I hate is the glare.", {"-glare": "cleft"}),
        ("Thanks, @zorvex!", {"+@zorvex": "vocative"}),
        ("Zorvex makes great phones.", {"+Zorvex": "provider", "+phones": "provider"}),
        ("Unlike the van, the car is lovely.", {"-van": "comparative", "+car": "copula"}),
        ("The hotel was nice. The rooms were not.", {"+hotel": "copula", "-rooms": "comparative"}),
        ("There is a sauna, but there isn't a lift.", {"+sauna": "implied", "-lift": "implied"}),
        ("The book is good and so is the film.", {"+book": "copula", "+film": "copula"}),
        ("Nothing about the hotel was good.", {"-hotel": "copula"}),
        ("The bar was great apart from the music.", {"+bar": "copula", "-music": "comparative"}),
        ("I called Plimbo. Their app is awful.", {"-Plimbo": "possessor", "-app": "copula"}),
        ("My brother is sad.", {}),
        ("wow", {}),
    ],
)
def test_attitudes_go_to_what_they_evaluate(matcher_nlp, text, expected):
    assert verdicts(matcher_nlp(text)) == expected


def test_a_target_shows_its_evidence(matcher_nlp):
    doc = matcher_nlp("The rooms were old and very dirty")
    (target,) = (span._.target for span in doc.spans["targets"])
    assert (target.name, target.sentiment, target.is_pronoun) == ("room", "negative", False)
    assert [span.text for span in (*target.cues, *target.appraisals)] == ["old", "dirty"]
    assert target.score == pytest.approx(target.appraisals[0]._.appraisal.score - 2)


def test_an_adjectives_sign_can_depend_on_its_target(matcher_nlp):
    assert list(verdicts(matcher_nlp("The room was small and the fee was small"))) == [
        "-room",
        "+fee",
    ]


def test_an_unresolved_pronoun_is_flagged(matcher_nlp):
    doc = matcher_nlp("It is awful")
    (span,) = doc.spans["targets"]
    assert span._.target.is_pronoun


def test_neutral_targets_are_limited_and_tags_come_first(make_nlp):
    doc = make_nlp(max_targets=2)("Anna takes the train to Leeds with @sam #holiday")
    found = [(span.text, span._.target.sentiment) for span in doc.spans["targets"]]
    assert found == [("@sam", "neutral"), ("#holiday", "neutral")]
