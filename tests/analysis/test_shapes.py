"""Each service's export gives its posts' whole texts, and nothing else."""

import csv
import json

import pandas as pd
import pytest

import spacy_appraisal
from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.tables.table import ReadOptions

CUT, WHOLE = "So lovely…", "So lovely, but it broke. I hate it"
DELETED, EMPTY = Skipped.DELETED, Skipped.EMPTY


def texts(path, **options):
    with open_posts([path], ReadOptions(**options)) as posts:
        return [post_text(post.text) for post in posts]


def listing(*children):
    return {"kind": "Listing", "data": {"after": None, "children": list(children)}}


def thing(kind, **data):
    return {"kind": kind, "data": data}


def page(*texts):
    return {"data": [{"id": "1", "text": text} for text in texts], "meta": {"result_count": 1}}


def comment(text):
    return {"snippet": {"textDisplay": f"<b>{text}</b>", "textOriginal": text}}


RETWEET = {"text": f"RT @a: {CUT}", "referenced_tweets": [{"type": "retweeted", "id": "9"}]}
INCLUDES = {
    "users": [{"id": "7"}],
    "tweets": [{"id": "9", "text": CUT, "note_tweet": {"text": WHOLE}}],
}
EXTENDED = {"text": CUT, "extended_tweet": {"full_text": WHOLE}}
# Each export's JSON values, and its texts.
EXPORTS = {
    "X stream": ([{"text": "a"}] * 300 + [EXTENDED], ["a"] * 300 + [WHOLE]),
    "X long post": ([{"text": CUT, "note_tweet": {"text": WHOLE}}, {"text": "a"}], [WHOLE, "a"]),
    "X retweet": ([{"text": f"RT @a: {CUT}", "retweeted_status": EXTENDED}], [f"RT @a: {WHOLE}"]),
    "X quote": ([{"full_text": "a", "quoted_status": EXTENDED, "retweeted_status": None}], ["a"]),
    "X reply": ([{"text": "a", "referenced_tweets": [{"type": "replied_to", "text": "b"}]}], ["a"]),
    "X mixed": ([{"text": "a"}, {"full_text": "b"}, {"text": CUT, "full_text": "c"}], [*"abc"]),
    "X pages": ([page("a", "b"), {"meta": {"result_count": 0}}, page("c")], [*"abc"]),
    "X pages in an array": ([[page("a"), page("b")]], [*"ab"]),
    "X errors": ([{"errors": [{"message": "x"}]}, page("a") | {"errors": [{"title": "x"}]}], ["a"]),
    "X v2 retweet": ([{"data": [RETWEET], "includes": INCLUDES}], [f"RT @a: {WHOLE}"]),
    "X v2 stream": (
        [{"data": RETWEET, "includes": INCLUDES, "matching_rules": [{"id": "1"}]}] * 2,
        [f"RT @a: {WHOLE}"] * 2,
    ),
    "X v2 one tweet": ([{"data": RETWEET, "includes": INCLUDES}], [f"RT @a: {WHOLE}"]),
    "X search": ([{"statuses": [EXTENDED], "search_metadata": {}}, {"statuses": []}], [WHOLE]),
    "X timelines": ([[[{"text": "a"}], [{"text": "b"}]]], [*"ab"]),
    "X nested": ([{"label": 1, "status": EXTENDED}, {"status": {"text": "a"}}], [WHOLE, "a"]),
    "X in camel case": ([{"text": CUT, "fullText": WHOLE}, {"text": "a"}], [WHOLE, "a"]),
    "X flattened": ([{"Text": CUT, "extended_tweet/full_text": WHOLE}], [WHOLE]),
    "X scraped retweet": ([{"text": "RT @a: x", "retweet": {"text": WHOLE}}], [f"RT @a: {WHOLE}"]),
    "X nested past the sample": (
        [{"_source": {"text": "a"}}] * 300 + [{"_source": EXTENDED}],
        ["a"] * 300 + [WHOLE],
    ),
    "X empty pages": ([page("a"), {"data": None, "meta": {}}, {"query": "x", "data": []}], ["a"]),
    "X resold pages": (
        [{"tweets": tweets, "next_cursor": "x"} for tweets in ([{"text": "a"}], [], [EXTENDED])],
        ["a", WHOLE],
    ),
    "Elasticsearch": ([{"took": 1, "hits": {"hits": [{"_source": {"text": "a"}}]}}], ["a"]),
    "X web": ([{"legacy": {"full_text": "a"}, "rest_id": "1"}] * 2, [*"aa"]),
    "Reddit comments": (
        [{"body": body} for body in ("a", "[deleted]", "[removed]", "[ Removed by Reddit ]")],
        ["a", DELETED, DELETED, DELETED],
    ),
    "Reddit submissions": (
        [
            {"title": "a", "selftext": "b"},
            {"title": "c", "selftext": ""},
            {"title": "d", "selftext": "[removed]"},
            {"title": "[deleted by user]", "selftext": "[removed]"},
        ],
        ["a\n\nb", "c", "d", DELETED],
    ),
    "Reddit's own export": ([{"subreddit": "x", "title": "a", "body": "b"}], ["a\n\nb"]),
    "Reddit with capitals": ([{"Title": "a", "Self Text": "b"}], ["a\n\nb"]),
    "Reddit comments under one title": (
        [{"subreddit": "x", "title": "y", "body": body} for body in "abc"],
        [*"abc"],
    ),
    "Reddit links": ([listing(thing("t3", title="a", selftext="")), listing()], ["a"]),
    "Reddit thread": (
        [
            [
                listing(thing("t3", title="a", selftext="b")),
                listing(
                    thing("t1", body="c", replies=listing(thing("t1", body="d", replies=""))),
                    thing("more", count=2, children=["x", "y"]),
                ),
            ]
        ],
        ["a\n\nb", "c", "d"],
    ),
    "Mastodon": (
        [
            [
                {"content": "", "text": None, "reblog": {"content": "a"}},
                {"content": "b", "reblog": None},
            ]
        ],
        [*"ab"],
    ),
    "Mastodon thread": (
        [{"ancestors": [{"content": "a"}], "descendants": [{"content": "b"}]}],
        [*"ab"],
    ),
    "Mastodon archive": (
        [
            {
                "type": "OrderedCollection",
                "orderedItems": [
                    {"type": "Announce", "actor": "x", "object": "https://example.social/1"},
                    {"type": "Create", "actor": "x", "object": {"content": "a"}},
                ],
            }
        ],
        [EMPTY, "a"],
    ),
    "Bluesky": (
        [{"feed": [{"reply": {"record": {"text": "x"}}, "post": {"record": {"text": "a"}}}]}] * 2,
        [*"aa"],
    ),
    "YouTube": (
        [
            {
                "etag": "x",
                "items": [
                    {
                        "snippet": {"topLevelComment": comment("a")},
                        "replies": {"comments": [comment("b")]},
                    }
                ],
            }
        ]
        * 2,
        [*"abab"],
    ),
    "Telegram": (
        [
            {
                "name": "x",
                "messages": [
                    {"date_unixtime": "1", "text": text} for text in ("a", ["not ", {"text": "b"}])
                ],
            }
        ],
        ["a", "not b"],
    ),
    "Messenger": (
        [
            {
                "participants": [{"name": "x"}],
                "messages": [
                    {"sender_name": "x", "timestamp_ms": 1, "content": "don\xe2\x80\x99t"}
                ],
            }
        ],
        ["don’t"],
    ),
    "Facebook archive": (
        [[{"timestamp": 1, "data": [{"post": "don\xe2\x80\x99t"}]}, {"timestamp": 2, "data": []}]],
        ["don’t", EMPTY],
    ),
    "Facebook pages": ([{"data": [{"message": "a"}], "paging": {}}] * 2, [*"aa"]),
    "App Store": (
        [{"feed": {"link": [{}], "entry": [{"title": {"label": "a"}, "content": {"label": "b"}}]}}],
        ["a\n\nb"],
    ),
    "an API that says ok": ([{"message": "ok", "data": [{"text": "a"}]}], ["a"]),
    "any one array": ([{"count": 1, "reviews": [{"body": "a"}], "errors": [{}]}], ["a"]),
    "rows with lists of their own": ([{"review": "a", "items": [{"text": "x"}]}] * 2, [*"aa"]),
    "a review's title is not Reddit's": ([{"title": "x", "body": "a"}], ["a"]),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_json_exports(tmp_path, name):
    values, expected = EXPORTS[name]
    (tmp_path / "a.json").write_text("\n".join(map(json.dumps, values)))
    assert texts(tmp_path / "a.json") == expected


@pytest.mark.parametrize("name", ["tweets.js", "export"])
@pytest.mark.parametrize("column", [None, "full_text", "tweet.full_text"])
def test_the_archive_of_x(tmp_path, name, column):
    tweets = [{"tweet": {"id_str": "1", "full_text": text}} for text in "ab"]
    (tmp_path / name).write_text(f"window.YTD.tweets.part0 = {json.dumps(tweets, indent=2)}")
    assert texts(tmp_path / name, text_column=column) == ["a", "b"]


def test_the_archives_long_posts_join_their_tweets(tmp_path):
    def save(name, variable, rows):
        (tmp_path / name).write_text(f"window.YTD.{variable}.part0 = {json.dumps(rows)}")
        return tmp_path / name

    cut = [("@a So fine &amp; lo… https://t.co/x", 1), ("And then…", 0), ("And then…", 9)]
    day = "Tue Mar 05 10:00:0{} +0000 2024"
    rows = [{"tweet": {"full_text": text, "created_at": day.format(at)}} for text, at in cut]
    tweets = save("tweets.js", "tweets", rows)
    whole = ["So fine & lovely, but it broke", "And then I cried"]
    notes = [{"createdAt": "2024-03-05T10:00:00.000Z", "core": {"text": text}} for text in whole]
    long = save("note-tweet.js", "note_tweet", [{"noteTweet": note} for note in reversed(notes)])
    assert texts(tweets) == texts(tmp_path) == [*whole, "And then…"]
    assert texts(tweets, text_column="tweet.full_text") == [text for text, _ in cut]
    assert texts(long) == whole[::-1]
    with open_posts([tweets, long], ReadOptions()) as posts:
        assert len(posts) == 3
    save("note-tweet.js", "note_tweet", [])
    assert texts(tweets) == [text for text, _ in cut]


@pytest.mark.parametrize("frame_of", [pd.DataFrame, pd.json_normalize])
def test_tweets_that_have_been_through_pandas(tmp_path, frame_of):
    frame = frame_of([EXTENDED, {"text": "a"}, {"text": "RT @a: x", "retweeted_status": EXTENDED}])
    expected = [WHOLE, "a", f"RT @a: {WHOLE}"]
    frame.to_csv(tmp_path / "a.csv")
    frame.to_parquet(tmp_path / "a.parquet")
    assert texts(tmp_path / "a.csv") == texts(tmp_path / "a.parquet") == expected
    assert spacy_appraisal.annotate(frame)["analysed_text"].tolist() == expected


def test_the_whole_text_gets_a_column_and_a_named_column_stays_as_it_is(run, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(EXTENDED))
    row = json.loads(run("analyze", tmp_path / "a.json", "-o", "-").out)
    assert (row["text"], row["analysed_text"], row["sentiment"]) == (CUT, WHOLE, "negative")
    assert texts(tmp_path / "a.json", text_column="text") == [CUT]


QUALTRICS = [["ResponseId", "Q1"], ["Response ID", "What did you love?"]]
IMPORT_IDS = ['{"ImportId":"_recordId"}', '{"ImportId":"QID1_TEXT"}']
SURVEYS = {
    "Qualtrics": ([*QUALTRICS, IMPORT_IDS], None),
    "Qualtrics below a title": ([["Wave 2", ""], ["", ""], *QUALTRICS, IMPORT_IDS], "Q1"),
    "Qualtrics for Excel": (QUALTRICS, "Q1"),
    "Qualtrics in French": ([["ResponseId", "Q1"], ["ID de réponse", "Why?"], IMPORT_IDS], "Q1"),
    "Qualtrics in German": ([["ResponseId", "Q1"], ["Antwort-ID", "Warum?"]], "Q1"),
    "Qualtrics without its second row": ([["ResponseId", "Q1"]], "Q1"),
    "Qualtrics legacy": ([["V1", "Q1"], ["ResponseID", "Why?"]], "Q1"),
    "SurveyMonkey": ([["Respondent ID", "Why?"], ["", "Open-Ended Response"]], None),
}


@pytest.mark.parametrize("name", SURVEYS)
def test_a_surveys_header_rows_are_no_answers(tmp_path, name):
    header, column = SURVEYS[name]
    lines = [*header, ["R_1", "Comment"], ["R_2", "b"]]
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(lines)
    pd.DataFrame(lines).to_excel(tmp_path / "a.xlsx", index=False, header=False)
    for path in tmp_path.iterdir():
        assert texts(path, text_column=column) == ["Comment", "b"]


def test_two_waves_of_a_survey_joined_end_to_end(tmp_path):
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows([*QUALTRICS, IMPORT_IDS, ["R_1", "a"]])
    (tmp_path / "a.csv").write_bytes((tmp_path / "a.csv").read_bytes() * 2)
    assert texts(tmp_path / "a.csv") == ["a", "a"]


def test_nor_are_they_in_a_frame():
    frame = pd.DataFrame([QUALTRICS[1], IMPORT_IDS, ["R_1", "so good"]], columns=QUALTRICS[0])
    result = spacy_appraisal.annotate(frame, "Q1")
    assert result["skipped"].tolist() == [Skipped.HEADER.value] * 2 + [pd.NA]
