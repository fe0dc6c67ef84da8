from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.dates import DateOrder, find_order, read_date
from spacy_appraisal.report.periods import Period, choose_calendar, hour_of
from spacy_appraisal.report.zones import home_zone

MOMENT = datetime(2011, 10, 18, 21, 53, 25)
DAY = datetime(2011, 10, 18)


def order_of(*values):
    return find_order(enumerate(values, 1), "when")


@pytest.mark.parametrize(
    "value",
    [
        "2011-10-18T21:53:25",
        "2011-10-18T21:53:25.000Z",
        "2011-10-18 23:53:25+02:00",
        "2011-10-18 21:53:25 UTC",
        "2011/10/18 21:53:25",
        "2011-10-18 14:53:25 PDT",
        "2011-10-18 2:53:25 PM pdt",
        "Tue Oct 18 17:53:25 EDT 2011",
        "10/18/2011 5:53:25 PM ET",
        "2011-10-18 23:53:25 Europe/Paris",
        "2011-10-18T23:53:25+02:00[Europe/Paris]",
        "2011-10-18 17:53:25 -0400 EDT",
        "2011/10/19 5:53:25 AM GMT+8",
        "19 Oct 2011 06:53:25 (JST)",
        "October 18, 2011 2:53:25 PM Pacific Daylight Time",
        "Tue Oct 18 21:53:25 +0000 2011",
        "Tue, 18 Oct 2011 16:53:25 -0500",
        "Tue Oct 18 2011 23:53:25 GMT+0200 (Central European Summer Time)",
        "October 18, 2011 at 9:53:25\u202fPM",
        "9:53:25 PM · Oct 18, 2011",
        "18/10/2011 21:53:25",
        "10/18/2011, 9:53:25 PM",
        "21:53:25 18.10.2011",
        "20111018215325",
        1318974805,
        1318974805.0,
        "1318974805000",
        1318974805_000_000_000,
        40834.912094907,
        MOMENT,
        datetime(2011, 10, 19, 6, 53, 25, tzinfo=timezone(timedelta(hours=9))),
    ],
)
def test_moments(value):
    moment = read_date(value, order_of(value))
    assert moment.replace(tzinfo=moment.tzinfo or timezone.utc) == MOMENT.replace(
        tzinfo=timezone.utc
    )


@pytest.mark.parametrize(
    "value",
    [" 2011-10-18 ", "18-Oct-11", "Oct 18 11", "18th October 2011", "18. 10. 2011", "10/18/11"]
    + [20111018, "40834", date(2011, 10, 18)],
)
def test_days(value):
    assert read_date(value, order_of(value)) == DAY


@pytest.mark.parametrize(
    "value",
    [None, "", "n/a", "yesterday", "Monday", "May", "18 Oct", "21:53", "10/11", 0, 7, -5, True]
    + ["1970-01-01", "9999-12-31", "2011-02-30", "31/31/2011", "1.32E+09", "01,02,2011", "9" * 999],
)
def test_what_is_not_a_whole_date_is_not_read(value):
    assert read_date(value, DateOrder.day_first) is None


@given(st.text() | st.text("0123456789/-.:+ TZOctpm", max_size=30), st.sampled_from(DateOrder))
def test_no_text_breaks_the_reader(text, order):
    moment = read_date(text, order)
    assert moment is None or 1970 <= moment.year <= 2100


@given(
    st.lists(st.dates(date(2020, 1, 1), date(2029, 12, 31)), min_size=1, max_size=5),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%y", "%Y-%m-%d", "%d %b %Y"]),
)
def test_a_column_is_read_rightly_or_refused(days, form):
    values = [day.strftime(form) for day in days]
    try:
        order = order_of(*values)
    except AppraisalError:
        assert all(day.day <= 12 for day in days)
    else:
        assert [read_date(value, order).date() for value in values] == days


def test_the_users_zone_settles_an_abbreviation_and_no_name_is_dropped():
    assert read_date("2011-10-18 21:53 IST") is read_date("2011-10-18 21:53 Mars/Base") is None
    for name, zone, hours in (("IST", "Asia/Kolkata", 5.5), ("CST", "Asia/Shanghai", 8)):
        moment = read_date(f"2011-10-18 21:53 {name}", home=home_zone(zone))
        assert moment.utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("period", "start", "periods", "label"),
    [
        (Period.hour, MOMENT, 3, "18 Oct 2011, 21:00–00:00"),
        (Period.day, DAY, 1, "18 Oct 2011"),
        (Period.day, DAY, 2, "18–19 Oct 2011"),
        (Period.week, DAY, 3, "17 Oct to 6 Nov 2011"),
        (Period.month, DAY, 4, "Oct 2011 to Jan 2012"),
    ],
)
def test_stretches_of_time_are_named(period, start, periods, label):
    first = period.number(hour_of(start))
    assert period.range_label(range(period.start(first), period.start(first + periods))) == label


def test_one_late_value_settles_the_order():
    assert order_of(*["01/02/2026"] * 500, "99/99/2026", "13/02/2026") is DateOrder.day_first
    assert order_of("01/02/2026", "02/13/2026") is DateOrder.month_first


def test_an_open_order_is_refused_with_the_value_and_the_option():
    with pytest.raises(AppraisalError, match=r'"01/02/2026" \(row 2\).*--date-order day-first'):
        order_of("03/03/2026", "01/02/2026")


def test_mixed_orders_are_refused():
    with pytest.raises(AppraisalError, match=r"02/13/2026.*13/02/2026.*--date-order"):
        order_of("13/02/2026", "02/13/2026")


def test_short_years_may_come_first():
    assert order_of("13/09/26", "30/09/26") is DateOrder.day_first
    with pytest.raises(AppraisalError, match="year-first"):
        order_of("26-09-13", "26-09-30")


def spread(step, count, posts, start=datetime(2026, 1, 7)):
    return {hour_of(start + step * index): posts for index in range(count)}


@pytest.mark.parametrize(
    ("hours", "period"),
    [
        (spread(timedelta(hours=1), 30, 50), Period.hour),
        (spread(timedelta(hours=1), 200, 50), Period.day),
        (spread(timedelta(days=1), 2, 500), Period.day),
        (spread(timedelta(days=1), 5, 1), Period.day),
        (spread(timedelta(days=1), 50, 4), Period.week),
        (spread(timedelta(days=7), 6, 100), Period.week),
        (spread(timedelta(days=1), 900, 100), Period.month),
        ({hour_of(datetime(2026, month, 1)): 500 for month in (1, 2)}, Period.month),
        (spread(timedelta(days=100), 90, 100), Period.year),
    ],
)
def test_the_period_suits_the_posts(hours, period):
    assert choose_calendar(hours).period is period


def test_a_wanted_period_holds_unless_there_are_too_many():
    hours = spread(timedelta(days=1), 300, 1)
    assert choose_calendar(hours, Period.quarter).period is Period.quarter
    assert choose_calendar(hours, Period.hour).period is Period.day


def test_a_stray_date_does_not_squash_the_chart():
    stray = hour_of(datetime(1999, 1, 1))
    calendar = choose_calendar(spread(timedelta(days=1), 10, 50) | {stray: 1})
    assert (len(calendar.numbers), calendar.number(stray)) == (10, None)


def test_periods_are_named_by_their_start():
    labels = [period.label(period.number(hour_of(MOMENT))) for period in Period]
    assert labels == [
        *("18 Oct 2011, 21:00", "18 Oct 2011", "17 Oct 2011", "Oct 2011", "Q4 2011", "2011")
    ]
