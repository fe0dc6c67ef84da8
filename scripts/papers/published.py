"""The figures that the papers print."""

from scripts.papers.outcome import Outcome

SENTIMENTS = ("positive", "negative", "neutral")
EMOTIONS = ("happiness", "love", "neutral", "sadness", "anger", "hate", "sarcasm")

# Korenek and Šimko, Table 5, section 5.2 and Table 6. That table swaps the names P2 and P3.
SANDERS = Outcome.from_confusion([[247, 2, 40], [4, 326, 26], [144, 107, 1702]], SENTIMENTS)
TOPIC_FOUND = 85.18
ACCURACY_BY_TOPIC_FOUND = (88.93, 80.00)
PATTERN_MATCHES = {
    "S1": ("multisentence", 422),
    "S2": ("retweet", 353),
    "S3": ("condition", 58),
    "S4": ("link", 1105),
    "P1": ("question", 354),
    "P2": ('"I" verb subject', 462),
    "P3": ("pronoun verb subject", 406),
    "P4": ("noun, @ or # verb subject", 1698),
    "P5": ("no verb", 3145),
}

# Bouazizi and Ohtsuki, Tables VI, VIII and X, by the number of classes.
BOUAZIZI = {
    2: Outcome.from_confusion([[402, 42], [86, 495]], SENTIMENTS[:2]),
    3: Outcome.from_confusion([[401, 38, 5], [81, 494, 6], [35, 39, 103]], SENTIMENTS),
    7: Outcome.from_confusion(
        [
            [187, 15, 1, 1, 0, 0, 21],
            [14, 95, 10, 10, 3, 3, 84],
            [4, 1, 111, 8, 2, 3, 48],
            [0, 4, 6, 109, 6, 15, 83],
            [6, 5, 8, 16, 85, 14, 67],
            [2, 8, 8, 6, 4, 93, 36],
            [14, 31, 16, 2, 10, 8, 117],
        ],
        EMOTIONS,
    ),
}
