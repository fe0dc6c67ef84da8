"""The part that each word can play in the paper's patterns, from its form, kind and tag."""

from enum import Enum, auto
from functools import cache

from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.post import listed
from spacy_appraisal.text import words as kinds
from spacy_appraisal.text.words import Words


class Role(Enum):
    """A word that is none of the others counts as an adverb."""

    NOUN = auto()
    NAME = auto()
    TIME = auto()
    DATE = auto()
    NUMBER = auto()
    MENTION = auto()
    LINK = auto()
    EXCLAMATION = auto()
    PRONOUN = auto()
    DEMONSTRATIVE = auto()
    DETERMINER = auto()
    GENITIVE = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NEGATOR = auto()
    AUXILIARY = auto()
    VERB = auto()
    PARTICIPLE = auto()
    BEEN = auto()
    PREPOSITION = auto()
    OF = auto()
    WH_WORD = auto()
    COORDINATOR = auto()
    CONTRAST = auto()
    CONCESSION = auto()
    SUBORDINATOR = auto()
    PAUSE = auto()
    STOP = auto()
    OTHER = auto()


_BY_KIND = {
    kinds.MENTION: Role.MENTION,
    kinds.URL: Role.LINK,
    kinds.EMAIL: Role.LINK,
    kinds.EMOJI: Role.EXCLAMATION,
    kinds.EMOTICON: Role.EXCLAMATION,
    kinds.BREAK: Role.STOP,
    kinds.NUMBER: Role.NUMBER,
    kinds.PUNCT: Role.ADVERB,
}
_TAGS = {
    Role.NOUN: "NN NNS FW",
    Role.NAME: "NNP NNPS",
    Role.NUMBER: "CD",
    Role.EXCLAMATION: "UH",
    Role.PRONOUN: "PRP EX",
    Role.DETERMINER: "DT PDT PRP$ WP$",
    Role.GENITIVE: "POS",
    Role.ADJECTIVE: "JJ JJR JJS AFX",
    Role.AUXILIARY: "MD",
    Role.VERB: "VB VBD VBP VBZ",
    Role.PARTICIPLE: "VBG VBN",
    Role.PREPOSITION: "IN",
    Role.WH_WORD: "WDT WP WRB",
    Role.COORDINATOR: "CC",
    Role.OTHER: "TO",
}
_BY_TAG = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_MARKS = {
    Role.STOP: ". ! ? ?! ... ; | ( [",
    Role.PAUSE: ", : -- – — · •",
    Role.COORDINATOR: "& / +",
    Role.OTHER: ") ]",
}
# The lists whose words have a role whatever their tag.
_LISTS = {
    Role.AUXILIARY: "be",
    Role.BEEN: "been",
    Role.PRONOUN: "speaker addressee indefinite",
    Role.DETERMINER: "determiner",
    Role.COORDINATOR: "coordinator",
    Role.OF: "of",
    Role.CONTRAST: "contrast",
    Role.CONCESSION: "concession",
    Role.SUBORDINATOR: "subordinator",
    Role.ADVERB: "filler",
    Role.DATE: "date",
    Role.OTHER: "exception",
}


@cache
def _by_form() -> dict[str, Role]:
    found = {w: r for r, names in _LISTS.items() for w in listed(*names.split())}
    marks = {form: role for role, forms in _MARKS.items() for form in forms.split()}
    return found | marks | {"it": Role.PRONOUN}


def roles_of(words: Words, tags: Tags) -> list[Role]:
    """Each word's role, and a closing `STOP`."""
    return [*(_role(words, tags, index) for index in range(len(words.forms))), Role.STOP]


def _role(words: Words, tags: Tags, index: int) -> Role:
    form, lemma = words.forms[index], tags.lemmas[index]
    role = _BY_TAG.get(tags.fine[index], Role.ADVERB)
    if form == "-":
        joining = index and words.ends[index - 1] >= words.starts[index]
        return Role.OTHER if joining else Role.PAUSE
    if role is Role.GENITIVE and form[0] == "'":
        return role
    if fixed := _by_form().get(form) or _BY_KIND.get(words.kinds[index]):
        return fixed
    if lemma == "not":
        return Role.NEGATOR
    if lemma in listed("demonstrative") and role is not Role.WH_WORD:
        return Role.SUBORDINATOR if role is Role.PREPOSITION else Role.DEMONSTRATIVE
    if role is Role.VERB and lemma in listed("auxiliary"):
        return Role.AUXILIARY
    return Role.TIME if role is Role.NOUN and lemma in listed("time") else role
