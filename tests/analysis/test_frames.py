import subprocess
import sys

import pytest

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError

pd = pytest.importorskip("pandas")


def test_a_frame_keeps_its_index_columns_and_values():
    frame = pd.DataFrame(
        {"Tweet": pd.array(["I love this camera", None, "I hate Zentavo"], "string"), 7: [1, 2, 3]},
        index=["a", "a", "b"],
    ).assign(sentiment="mine")
    before = frame.copy()
    result = spacy_appraisal.annotate(frame, towards="zentavo")
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(result.iloc[:, :3], before)
    assert result["predicted_sentiment"].tolist() == ["positive", pd.NA, "negative"]
    assert result["skipped"].tolist() == [pd.NA, "empty text", pd.NA]
    assert result["towards_zentavo"].tolist() == [pd.NA, pd.NA, "negative"]
    assert result["targets"].iloc[0][0]["name"] == "camera"


def test_a_pipeline_object_and_a_dotted_path(nlp):
    frame = pd.DataFrame({"post": [{"words": "so awful"}, float("nan")]})
    result = spacy_appraisal.annotate(frame, "post.words", model=nlp)
    assert result["sentiment"].tolist() == ["negative", pd.NA]


def test_an_empty_frame_gets_the_same_columns():
    frame = pd.DataFrame({"text": ["good"]})
    empty, full = spacy_appraisal.annotate(frame[:0]), spacy_appraisal.annotate(frame)
    pd.testing.assert_series_equal(empty.dtypes, full.dtypes)


def test_an_unclear_column_is_asked_for():
    with pytest.raises(AppraisalError, match='text_column. Its columns are "words"'):
        spacy_appraisal.annotate(pd.DataFrame({"words": ["good"]}))


def test_importing_the_package_imports_no_table_library():
    code = "import sys, spacy_appraisal.cli; print({'pandas', 'pyarrow', 'dask'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
