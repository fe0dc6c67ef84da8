"""The counting, on made-up results."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, chi2_contingency

from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.scales import scale_steps
from spacy_appraisal.report.shares import Share, surprise


def listed(standings):
    return [(standing.subject.name, standing.share.part) for standing in standings]


@given(st.integers(1, 10**6).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_intervals_are_wilsons(numbers):
    expected = binomtest(*numbers).proportion_ci(method="wilson")
    assert Share(*numbers).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("a", "b", "c", "d"), [(3, 7, 40, 2), (0, 9, 5, 5), (900, 1, 7, 30)])
def test_surprise_is_the_g_statistic(a, b, c, d):
    expected = chi2_contingency([[a, b], [c, d]], correction=False, lambda_="log-likelihood")
    assert surprise(a, a + b, c, c + d) == pytest.approx(expected.statistic)


def test_the_report_leads_with_themes_and_lists_things_apart(make):
    posts = make.posts(6, "suitcase", -2, theme="lost bag") + make.posts(
        5, "crew", 2, theme="staff"
    )
    contents = make.contents(posts + make.posts(3, "bag", -2, theme="lost bag"))
    assert listed(contents.leaders[-1]) == [("lost bag", 9)]
    assert listed(contents.leaders[1]) == [("staff", 5)]
    assert listed(contents.things[-1]) == [("suitcase", 6), ("bag", 3)]


def test_much_praise_does_not_hide_the_most_complaints(make):
    posts = make.posts(100, "food", 1) + make.posts(12, "food", -1) + make.posts(6, "fee", -1)
    assert listed(make.contents(posts).leaders[-1]) == [("food", 12), ("fee", 6)]


def test_a_theme_that_is_named_as_a_fault_heads_no_praise(make):
    posts = make.posts(9, "app", 1, theme="can’t open") + make.posts(5, "crew", 1, theme="staff")
    contents = make.contents(posts)
    assert (listed(contents.leaders[1]), contents.themes[0].posts(1)) == ([("staff", 5)], 9)


def test_a_headline_needs_five_different_posts(make):
    posts = (
        make.posts(4, "app", -1) + make.posts(30, "spam", -1, tail="") + make.posts(5, "fee", -1)
    )
    assert listed(make.contents(posts).leaders[-1]) == [("fee", 5)]


def test_spellings_and_aliases_are_merged_and_pronouns_left_out(make):
    posts = make.posts(4, "Salt Orchard", 2) + make.posts(1, "#SaltOrchard", 2)
    posts += make.posts(1, "@ZNTV", -2) + make.posts(4, "zentavo", -2)
    for post, _ in make.posts(9, "it", 2):
        posts.append(post._replace(targets=[post.targets[0]._replace(is_pronoun=True)]))
    contents = make.contents(posts, [("Zentavo", "zntv")])
    assert listed(contents.leaders[1]) == [("Salt Orchard", 5)]
    assert listed(contents.leaders[-1]) == [("Zentavo", 5)]


def test_a_post_counts_once_for_a_target(make):
    posts = [post._replace(targets=post.targets * 3) for post, _ in make.posts(5, "app", 2)]
    assert listed(make.contents(posts).leaders[1]) == [("app", 5)]


def test_sarcasm_and_plain_news_praise_nothing(make):
    posts = make.posts(5, "app", 2, sentiment="negative", emotion="sarcasm")
    assert make.contents(posts + make.posts(5, "fee", 2, sentiment="neutral")).leaders[1] == []


@pytest.mark.parametrize(
    ("head", "tail"),
    [("“@Zentavo: ", "” lol"), ('"our ', '" really?'), ("Why RT @Zentavo: ", ""), ("> ", "\n\nHm")],
)
def test_quoted_words_are_no_praise(make, head, tail):
    posts = [make.post("fleet", 2, head=head, tail=f"{tail} {n}", theme="fleet") for n in range(9)]
    contents = make.contents(posts)
    assert contents.leaders[1] == contents.things[1] == []
    assert (contents.themes[0].posts(0), contents.whole.posts) == (9, 9)


def test_a_reported_attitude_is_not_the_writers(make):
    posts = [post for post, _ in make.posts(9, "plan", 2, theme="plan")]
    posts = [
        post._replace(appraisals=[post.appraisals[0]._replace(holder="she")]) for post in posts
    ]
    assert make.contents(posts).leaders[1] == []


@pytest.mark.parametrize(
    ("head", "praised"), [("It is version 8 of the ", 0), ("Thanks for the ", 5)]
)
def test_manners_alone_are_no_praise(make, head, praised):
    posts = []
    for post, _ in make.posts(5, "refund", 2, "thanks", head=head, theme="refunds"):
        start = post.text.lower().index("thanks")
        thanks = post.appraisals[0]._replace(start=start, end=start + 6)
        posts.append(post._replace(appraisals=[thanks]))
    assert make.contents(posts).themes[0].posts(1) == praised


@pytest.mark.parametrize("head", ["RT @Zentavo: ", "rt @Zentavo ", "Oh no @Zentavo: "])
def test_an_opinion_that_is_passed_on_counts_once_whatever_its_link(make, head):
    posts = make.posts(5, "fleet", 2)
    posts += [make.post("fleet", 2, head=head, tail=f" https://t.example/{n}") for n in range(40)]
    assert listed(make.contents(posts).leaders[1]) == [("fleet", 6)]


def test_accounts_and_groups_are_compared_by_share_not_ranked_as_things(make):
    posts = make.posts(20, "@Big", -1) + make.posts(30, "@Big", 1)
    posts += make.posts(5, "Small", -1, row={"group": "Small"}) + make.posts(1, "Small", 1)
    contents = make.contents(posts)
    assert contents.leaders == {-1: [], 1: []}
    shares = [(party.subject.name, party.subject.faulted) for party in contents.parties]
    assert shares == [("Small", (5, 6)), ("Big", (20, 50))]


def test_groups_are_compared_by_share_and_a_difference_has_its_cause(make):
    big, small = {"group": "Big"}, {"group": "Small"}
    posts = make.posts(40, "fee", -1, theme="fees", row=big) + make.posts(160, "crew", 1, row=big)
    posts += make.posts(25, "bag", -1, theme="lost bag", row=small)
    posts += make.posts(8, "fee", -1, theme="fees", row=small) + make.posts(7, "crew", 1, row=small)
    contents = make.contents(posts)
    assert [group.name for group in contents.groups] == ["Small", "Big"]
    assert [each.elsewhere for each in contents.groups[0].standings[-1]] == [(0, 200), None]
    contrast = contents.contrasts[0]
    assert (contrast.group.name, contrast.cause.subject.name) == ("Small", "lost bag")
    assert {quote.group for quote in contrast.backing.quotes} == {"Small"}


def test_quotes_are_typical_and_do_not_rest_on_hashtags(make):
    posts = make.posts(8, "#bag", -2, "#fail", theme="bags")
    posts += make.posts(1, "bag", -2, "ugly", head="The colour of my cousin's ", theme="bags")
    for city in ("Oslo", "Lima", "Pune", "Cork", "Graz", "Nara") * 3:
        posts.append(make.post("bag", -2, "lost", head=f"I landed in {city} and my ", theme="bags"))
    backing = make.contents(posts).leaders[-1][0].backing
    assert (backing.posts, len(backing.quotes)) == (27, 20)
    assert "my bag is lost" in backing.quotes[0].passage.text
    assert len({quote.citation for quote in backing.quotes}) == 20


def test_other_languages_are_counted_and_in_no_total(make):
    row = {"group": "b", "date": "2026-03-01"}
    contents = make.contents([make.post("app", 1), *[(Skipped.NOT_ENGLISH, row)] * 3])
    assert (contents.whole.posts, contents.foreign, contents.intake.repeats.duplicates) == (1, 3, 0)
    assert (len(contents.groups), contents.timeline) == (1, None)
    assert "3 more posts are not in English" in make.words(make.page(contents))


@pytest.mark.parametrize(
    ("retweets", "duplicates", "kept"),
    [(False, False, 6), (True, False, 4), (False, True, 4), (True, True, 3)],
)
def test_repeats_are_counted_and_can_be_left_out(make, retweets, duplicates, kept):
    names = ("app", "APP ", "RT @a: app", "RT @a: app", "ART @a")
    posts = [make.post(name, 1, tail="") for name in names]
    posts.append((make.post("app", 1, tail=""), {"group": "other"}))
    contents = make.contents(posts, drop_retweets=retweets, drop_duplicates=duplicates)
    assert vars(contents.intake.repeats) == {"retweets": 2, "duplicates": 2, "both": 1}
    assert contents.whole.posts == kept


def test_nothing_left_is_an_error(make):
    with pytest.raises(AppraisalError, match="retweets left out: 1"):
        make.contents([make.post("RT @a: app", 1)], drop_retweets=True)


def test_small_groups_are_pooled_and_every_post_is_in_one(make):
    names = ["Big"] * 5 + [" big "] * 2 + [None] * 3 + [f"user {number}" for number in range(100)]
    groups = make.contents((make.post("app", 1), {"group": name}) for name in names).groups
    sizes = [(group.name, group.slice.posts) for group in groups]
    assert [*sizes[:2], sizes[-1]] == [("Big", 7), ("(empty)", 3), ("82 other groups", 82)]
    assert sum(size for _, size in sizes) == len(names)


def test_ratings_sort_as_a_scale(make):
    stars = [5, 5, 5, 10, 10, 1, None, 2]
    groups = make.contents((make.post("app", 1), {"group": each}) for each in stars).groups
    names = [group.name.removeprefix("group ") for group in groups]
    assert names == ["1", "2", "5", "10", "(empty)"]


@pytest.mark.parametrize(
    "scale",
    [
        ["1 star", "2 stars", "10 stars"],
        ["3.5", "4,0", "4.5"],
        ["Rated 2 out of 5", "Rated 4 out of 5"],
        ["★☆☆", "★★☆", "★★★"],
        ["ONE", "Two stars", "five"],
        ["Very dissatisfied", "Neutral", "Somewhat satisfied", "Satisfied"],
    ],
)
def test_scales(scale):
    steps = scale_steps([*scale[::-1], "N/A"])
    assert sorted(steps, key=steps.get) == scale


@pytest.mark.parametrize("names", [["Z5", "Z6"], ["Route 66", "Pier 39"], ["good", "Leeds"], ["1"]])
def test_other_names_are_no_scale(names):
    assert scale_steps(names) is None


def test_periods_keep_their_gaps_and_bad_dates_are_counted(make):
    dates = ["2026-03-01", "2026-03-01", "2026-03-03", "soon", "", "0"]
    contents = make.contents((make.post("app", 1), {"date": date}) for date in dates)
    assert [period.posts for period in contents.timeline.periods] == [2, 0, 1]
    assert '2 unreadable, such as "soon"; 1 empty.' in contents.accounts()[-1]


@pytest.mark.parametrize(("posts", "is_clear"), [(2, False), (30, True)])
def test_only_clear_differences_are_findings(make, posts, is_clear):
    early = make.posts(posts, "app", 1, row={"date": "2026-03-02", "group": "a"})
    late = make.posts(posts, "fee", -1, row={"date": "2026-03-03", "group": "b"})
    page = make.words(make.page(make.contents(early + late)))
    assert ("negative posts rose from 0% before 3 Mar 2026 to 100%" in page) == is_clear
    assert ("complaints about fee went from 0% of posts to 100%" in page) == is_clear
    assert ("b stands out for negative posts: 100%, against 0% elsewhere" in page) == is_clear


def test_a_theme_is_not_praised_by_the_mood_of_the_rest_of_the_post(make):
    posts = [post for post, _ in make.posts(5, "app", 2, theme="updates")]
    posts = [post._replace(themes=[post.themes[0]._replace(appraisals=())]) for post in posts]
    assert make.contents(posts).themes[0].posts(1) == 0
