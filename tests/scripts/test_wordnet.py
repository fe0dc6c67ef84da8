import csv
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.wordnet import emotion_words, grow, prepare, senses
from scripts.wordnet.proposals import propose
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.appraisal.lexicon_files import read_entries
from spacy_appraisal.errors import AppraisalError

SAMPLE = emotion_words.ROOT / "assets" / "seeds.csv"


@pytest.fixture(scope="module")
def wordnet():
    try:
        senses.usage("good", "ADJ")
    except AppraisalError as error:
        pytest.skip(str(error))


needs_wordnet = pytest.mark.usefixtures("wordnet")


def seed(term, value, pos="ADJ", category="reaction", when=""):
    return Entry(term, pos, category, "", value, "", when, "")


def terms(*seeds, lexicon=(), **options):
    return {proposal.entry.term for proposal in propose(seeds, lexicon, **options)}


@needs_wordnet
class TestProposals:
    def test_a_synonym_takes_its_seeds_labels_and_shows_its_evidence(self):
        rudely = seed("rudely", -3, "ADV", "propriety")
        proposals = {proposal.entry.term: proposal for proposal in propose([rudely])}
        assert proposals["impolitely"] == (
            rudely._replace(term="impolitely"),
            "rudely",
            "synonym",
            "in an impolite manner",
        )

    @pytest.mark.parametrize(
        ("term", "pos", "narrower"), [("anger", "NOUN", "indignation"), ("angry", "ADJ", "irate")]
    )
    def test_narrower_words_are_proposed(self, term, pos, narrower):
        relations = {p.entry.term: p.relation for p in propose([seed(term, -3, pos)])}
        assert relations[narrower] == "hyponym"

    def test_broader_words_are_not(self):
        assert "angry" not in terms(seed("irate", -4))

    def test_a_later_sense_needs_a_known_word_to_confirm_it(self):
        assert "tempestuous" not in terms(seed("angry", -3), min_share=0)
        assert "tempestuous" in terms(seed("angry", -3), lexicon=[seed("furious", -4)], min_share=0)

    def test_a_row_with_a_context_does_not_grow_the_plain_sense(self):
        assert "unwell" in terms(seed("sick", -2))
        assert "unwell" not in terms(seed("sick", 3, when="thing"))

    def test_a_word_that_mostly_means_something_else_is_left_out(self):
        assert "blue" in terms(seed("gloomy", -2), seed("downcast", -2), min_share=0)
        assert "blue" not in terms(seed("gloomy", -2), seed("downcast", -2))

    def test_a_common_verbs_participle_is_left_out(self):
        assert "fetching" in terms(seed("attractive", 2))
        assert "taking" not in terms(seed("attractive", 2))

    def test_a_sense_whose_known_words_have_the_other_sign_is_left_out(self):
        assert "ireful" in terms(seed("angry", -3))
        assert "ireful" not in terms(seed("angry", -3), lexicon=[seed("irate", 4)])

    def test_an_antonym_of_the_same_sign_counts_against_a_sense(self):
        assert "impolitely" not in terms(seed("rudely", -3, "ADV"), lexicon=[seed("politely", -2)])

    def test_a_word_reached_from_both_signs_is_left_out(self):
        exciting, reckless = seed("exciting", 3), seed("reckless", -3)
        assert "heady" in terms(exciting, min_share=0) & terms(reckless, min_share=0)
        assert "heady" not in terms(exciting, reckless, min_share=0)

    def test_a_seed_with_no_part_of_speech_grows_in_all_of_its_own(self):
        assert {p.entry.pos for p in propose([seed("hate", -5, pos="")])} == {"NOUN", "VERB"}

    @pytest.mark.parametrize("term", ["well off", "well-off"])
    def test_hyphen_and_space_are_the_same(self, term):
        assert senses.usage(term, "ADJ")

    def test_a_term_with_both_a_hyphen_and_a_space_is_found(self):
        assert senses.usage("first-aid kit", "NOUN")

    @settings(max_examples=15)
    @given(st.data())
    def test_proposals_are_new_and_do_not_depend_on_the_seeds_order(self, data):
        rows = st.sampled_from(read_entries(SAMPLE))
        seeds = data.draw(st.lists(rows, min_size=1, max_size=4, unique=True))
        proposals = propose(seeds)
        assert proposals == propose(seeds[::-1])
        values = {row.term: row.value for row in seeds}
        assert len({proposal.entry[:2] for proposal in proposals}) == len(proposals)
        for proposal in proposals:
            assert proposal.entry.term not in values
            assert proposal.entry.value == values[proposal.seed]


class TestGrowCommand:
    @needs_wordnet
    def test_the_output_is_a_lexicon_of_new_words_that_the_tagger_loads(self, tmp_path):
        out = tmp_path / "new" / "proposals.csv"
        grow.main([str(SAMPLE), str(out)])
        proposed = {entry.term for entry in read_entries(out)}
        assert proposed.isdisjoint(entry.term for entry in packaged_lexicon().entries)
        nlp = spacy.blank("en")
        nlp.add_pipe("appraisal_tagger", config={"lexicon": str(out)})
        doc = nlp("The clerk answered discourteously.")
        [span] = doc.spans["appraisal"]
        assert (span.text, span._.appraisal.value) == ("discourteously", -3)

    @needs_wordnet
    def test_seeds_that_wordnet_lacks_are_named(self, tmp_path, capsys):
        seeds = tmp_path / "seeds.csv"
        seeds.write_text("Term;Category;Value\nBussin;reaction;3\nugly;reaction;-3\n")
        grow.main([str(seeds), str(tmp_path / "out.csv")])
        assert "Not in WordNet: bussin." in capsys.readouterr().out

    def test_an_existing_file_is_kept(self, tmp_path):
        out = tmp_path / "reviewed.csv"
        out.write_text("my review")
        with pytest.raises(SystemExit, match="exists"):
            grow.main([str(SAMPLE), str(out)])
        assert out.read_text() == "my review"

    @pytest.mark.parametrize(
        ("row", "message"), [("ugly,reaction,-9", "line 2"), ("ugly,none,0", "no row")]
    )
    def test_bad_seeds_are_reported_and_nothing_is_written(self, tmp_path, row, message):
        seeds, out = tmp_path / "seeds.csv", tmp_path / "out.csv"
        seeds.write_text(f"term,category,value\n{row}\n")
        with pytest.raises(SystemExit, match=message):
            grow.main([str(seeds), str(out)])
        assert not out.exists()


@needs_wordnet
class TestEmotionWords:
    def test_the_packaged_lists_are_those_that_the_seeds_give(self):
        with emotion_words.WORDS.open(encoding="utf-8", newline="") as file:
            packaged = {tuple(row) for row in list(csv.reader(file))[1:]}
        built = emotion_words.emotion_words(list(emotion_words.read_seeds(emotion_words.SEEDS)))
        assert {emotion for emotion, _ in built} == {
            *("happiness", "love", "sadness", "anger", "hate", "sarcasm")
        }
        # Debian patches its WordNet, so another copy may differ in a few words.
        assert len(packaged ^ set(built)) <= 5

    def test_only_the_named_sense_grows(self):
        words = emotion_words.word_list([emotion_words.Seed("sadness", "cry", "VERB", (2,))])
        assert {"cry", "weep", "sob"} <= words
        assert "yell" not in words

    @pytest.mark.parametrize("row", ["anger,irate,ADJ,9", "anger,irate,X,1", "anger,irate"])
    def test_a_bad_seed_is_reported_with_its_line(self, tmp_path, row):
        seeds = tmp_path / "seeds.csv"
        seeds.write_text(f"emotion,word,pos,senses\n\n{row}\n")
        with pytest.raises(AppraisalError, match="line 3"):
            list(emotion_words.read_seeds(seeds))


class TestPrepare:
    @needs_wordnet
    def test_nltk_reads_the_copy(self, tmp_path):
        if not Path("/usr/share/wordnet/index.sense").exists():
            pytest.skip("Debian's wordnet-sense-index is not installed")
        prepare.main(["--nltk-data", str(tmp_path)])
        from nltk.corpus.reader import WordNetCorpusReader

        copy = WordNetCorpusReader(str(tmp_path / "corpora" / "wordnet"), None)
        assert copy.synset("joy.n.1").lexname() == "noun.feeling"
        assert copy.synset("hate.v.1").lexname() == "verb.emotion"

    def test_the_users_own_wordnet_is_kept(self, tmp_path):
        own = tmp_path / "corpora" / "wordnet.zip"
        own.parent.mkdir()
        own.write_bytes(b"")
        assert prepare.prepare(tmp_path / "nowhere", tmp_path) == own
        assert list(own.parent.iterdir()) == [own]

    def test_a_missing_wordnet_is_reported_and_leaves_nothing(self, tmp_path):
        with pytest.raises(SystemExit, match="wordnet-sense-index"):
            prepare.main(["--source", str(tmp_path), "--nltk-data", str(tmp_path / "data")])
        assert not list(tmp_path.iterdir())
