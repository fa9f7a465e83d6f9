"""The full load gives the tables that `milepost build` gives."""

import random
from datetime import timedelta

import pyarrow.parquet as pq
import pytest
from harness import (
    assert_same,
    built,
    folder_of,
    load,
    loaded,
    messy_events,
    rows,
    settings_for,
    write_csv,
)


def as_text_table(spark, extract, events, name):
    """Saves rows as a CSV for the tool, and as a table of strings for Spark."""
    write_csv(extract, events)
    spark.read.csv(str(extract), header=True, escape='"').createOrReplaceTempView(name)


@pytest.fixture(scope="module")
def typed(spark, tmp_path_factory):
    """The tool's tables for a typed extract, which Spark has loaded too."""
    extract = tmp_path_factory.mktemp("typed") / "events.parquet"
    pq.write_table(messy_events(3000, seed=1), extract)
    spark.read.parquet(str(extract)).createOrReplaceTempView("typed")
    load(spark, settings_for(extract), "typed", "default.typed_")
    return built(extract)


def test_a_messy_extract(spark, typed):
    assert_same(loaded(spark, "typed_"), typed)


def test_the_results_have_only_types_that_hive_reads(spark, typed):
    for name in ("snapshot", "monthly_sales", "balances", "lags", "problems"):
        types = {kind.split("(")[0] for _, kind in spark.table(f"typed_{name}").dtypes}
        assert types <= {"string", "date", "int", "bigint", "decimal"}, name


def test_the_monthly_sales_open_in_milepost(spark, typed):
    assert_same(built(folder_of(spark, "typed_monthly_sales")), typed, ["balances"])


@pytest.mark.parametrize(
    "condition", ["true", "product_code = '1'", "state = 'open'", "year(order_date) = 2024"]
)
def test_a_slice_of_the_snapshot_opens_in_milepost(spark, typed, tmp_path, condition):
    folder = tmp_path / "slice"
    spark.table("typed_snapshot").where(condition).repartition(2).write.parquet(str(folder))
    reopened, written = built(folder), pq.read_table(folder)
    # How long a line has been idle depends on the as-of date, which is the slice's own.
    columns = [c for c in written.column_names if c != "idle_days" and "_last_" not in c]
    assert_same(reopened, {"snapshot": written.select(columns)}, ["snapshot"])
    if condition == "true":
        assert_same(reopened, typed, ["balances"])


def test_repeats_bad_rows_an_as_of_date_and_a_fiscal_year(spark, tmp_path):
    chance, events = random.Random(2), []
    for event in messy_events(1500, seed=2).to_pylist():
        later = event["entry_date"] + timedelta(days=9)
        copies = [
            {},
            {"entry_date": later, "quantity": 1, "status_date": later},
            {"id": "", "status_date": later},
            {"id": -event["id"], "status_date": later},
            {"id": -event["id"], "order_status": "done"},
            {"id": -event["id"], "order_status": "on hold"},
            {"id": -event["id"], "order_status": "77"},
            {"id": -event["id"], "quantity": -2, "status_date": later},
        ]
        flaws = [
            {"order_number": f" {event['order_number']}\u00a0"},
            {"order_number": f"00{event['order_number']}", "order_status": ""},
            {"order_number": ""},
            {"product_code": "\\N"},
            {"customer_number": "NULL", "web_order_flag": ""},
            {"order_status": ""},
            {"order_amount": "n/a"},
            {"order_amount": "12.00005"},
            {"quantity": ""},
            {"status_date": "2024-02-30 10:00:00"},
            {"status_date": "2150-01-01 10:00:00"},
            {"status_date": "1900-01-01"},
            {"status_date": f"{event['status_date']:%Y-%m-%dT%H:%M:%S}-11:00"},
            {"status_date": f"{event['status_date']:%Y%m%d}"},
            {"request_delivery_date": "9999-12-31"},
            {"request_delivery_date": "soon"},
        ]
        events.append(event | (chance.choice(flaws) if chance.random() < 0.1 else {}))
        if chance.random() < 0.15:
            events += [event | chance.choice(copies)] * chance.choice([1, 2])
    extract = tmp_path / "events.csv"
    as_text_table(spark, extract, events, "flawed")

    def edit(settings, view):
        settings["targets"] = [{"from": "order", "to": "ship", "unit": "days", "limit": 3}]
        view["lag"] |= {"from": "order", "to": "ship"}

    settings = settings_for(extract, edit)
    flags = ("--as-of", "2025-05-17", "--year-start", "4")
    load(spark, settings, "flawed", "flawed_", *flags)
    tables = loaded(spark, "flawed_")
    assert_same(tables, built(extract, "--settings", settings, *flags))
    problems = rows(tables["problems"], ["column_name", "value"])
    assert problems["status_date", "2024-02-30 10:00:00"] and problems["order_status", "77"]


def test_the_users_own_columns_statuses_and_view_stay_text(spark, tmp_path):
    statuses = [
        "new'; DROP TABLE own; --",
        "${spark.app.name}",
        "a\\",
        '"已发货"',
        "/* {{n}}",
        "x`",
    ]
    status, note = "Status; ${env:HOME}", "it's `a` -- note"
    events = [
        {
            "Auftrag Nr.": event["order_number"],
            "Pos": event["product_code"] % 3 or "",
            "Artikel": f"P;{event['product_code']}" if event["product_code"] % 7 else "",
            "Name": f"Teil {event['product_code']}",
            status: statuses["NAPSRC".index(event["order_status"])],
            "Datum": f"{event['status_date']:%d.%m.%Y}",
            "Menge": event["quantity"],
            "Preis": f"{event['product_code']},123456",
            "Währung": ["eur", "USD", "EUR", ""][event["order_number"] % 4],
            note: ["${x}", "o'k;", ""][event["customer_number"] % 3],
            "State": event["web_order_flag"],
        }
        for event in messy_events(1500, seed=3).to_pylist()
    ]
    extract = tmp_path / "events.csv"
    as_text_table(spark, extract, events + events[::50], "own")

    def edit(settings, view):
        roles = "order line product product_name status date quantity unit_price currency"
        columns = zip(events[0], [*roles.split(), "attribute", "attribute"], strict=True)
        settings["mappings"] = [
            {
                "kind": "events",
                "columns": [{"name": name, "role": role} for name, role in columns],
                "date_order": "dmy",
                "decimal_mark": "comma",
            }
        ]
        keys = ["order", "allocate", "ship", "receive"]
        names = ["order", "re`serve; ${x}", "发货", "it's there"]
        meanings = [{"milestone": key} for key in keys]
        meanings[2:2] = ["ignore"]
        settings["process"] = {
            "milestones": [{"key": k, "name": n} for k, n in zip(keys, names, strict=True)],
            "statuses": dict(zip(statuses, [*meanings, "cancel"], strict=True)),
        }
        view["currency"] = "EUR"
        view["filters"] = [{"dimension": {"attribute": note}, "values": ["${x}", "(unknown)"]}]
        view["dates"] = {"from": "2023-06-15", "to": "2025-02-10"}
        view["balance"] |= {"never_reset": True, "booking": {"milestone": "ship"}}

    settings = settings_for(extract, edit)
    load(spark, settings, "own", "own_")
    tables = loaded(spark, "own_")
    assert_same(tables, built(extract, "--settings", settings))

    settings.write_text(settings.read_text().replace('"currency": "EUR"', '"currency": null'))
    with pytest.raises(Exception, match="the lines are in EUR, USD"):
        load(spark, settings, "own", "own_")


def test_whole_orders_with_no_figures_and_floats_for_keys(spark, tmp_path):
    events = messy_events(500, seed=4).select(["order_number", "order_status", "status_date"])
    keys = [[1e7 * number for number in events["order_number"].to_pylist()]]
    extract = tmp_path / "events.parquet"
    pq.write_table(events.set_column(0, "order_number", keys), extract)
    spark.read.parquet(str(extract)).createOrReplaceTempView("bare")
    settings = settings_for(extract, lambda _, view: view["balance"].update(booking="earliest"))
    load(spark, settings, "bare", "bare_")
    assert_same(loaded(spark, "bare_"), built(extract, "--settings", settings))


@pytest.mark.parametrize(
    ("flaws", "causes"),
    [
        (
            [{"order_status": "Void"}, {"status_date": "4-Jul-24"}, {"order_amount": "$1,200.00"}],
            ['order_status, "Void"', 'status_date, "4-Jul-24"', 'order_amount, "$1,200.00"'],
        ),
        ([{"order_status": "77"}] * 200, ['no meaning in the settings: "77"']),
    ],
)
def test_what_the_script_cannot_read_stops_it(spark, tmp_path, flaws, causes):
    events, extract = messy_events(200, seed=5).to_pylist(), tmp_path / "events.csv"
    as_text_table(spark, extract, events, "unread")
    settings = settings_for(extract)
    as_text_table(spark, extract, events + [events[0] | flaw for flaw in flaws], "unread")
    with pytest.raises(Exception, match="Milepost: ") as stop:
        load(spark, settings, "unread", "unread_")
    assert all(cause in str(stop.value) for cause in causes)
    assert not spark.catalog.tableExists("unread_snapshot")


def test_times_out_of_sequence_and_products_that_only_wait(spark, tmp_path):
    history = [
        ("1", "a", "new", "2016-07-01 10:00:00"),
        ("1", "a", "shipped", "2016-07-01 09:59:00"),
        ("2", "a", "new", "2016-07-01 10:00:00"),
        ("2", "a", "shipped", "2016-07-01 00:00:00"),
        ("3", "a", "new", "2016-07-01 10:00:00"),
        ("3", "a", "shipped", "2016-07-04 09:00:00"),
        ("4", "b", "new", "2016-07-02 10:00:00"),
    ]
    names = ("order_number", "product_code", "order_status", "status_date")
    events, extract = [dict(zip(names, row, strict=True)) for row in history], tmp_path / "e.csv"
    as_text_table(spark, extract, events, "timed")
    settings = settings_for(extract)
    load(spark, settings, "timed", "timed_")
    tables = loaded(spark, "timed_")
    assert_same(tables, built(extract, "--settings", settings))
    flagged = [row["order_number"] for row in tables["snapshot"].to_pylist() if row["flags"]]
    assert flagged == ["1"]
    assert rows(tables["lags"], ["product_code", "lines", "lines_waiting"])["b", 0, 1] == 1
