"""A table with a date column for each milestone gives the tables that `milepost build` gives."""

import random
from datetime import date, timedelta

from harness import assert_same, built, load, loaded, settings_for, write_csv

STEPS = ("order", "allocate", "ship", "receive")
STATUSES = ("new", "allocated", "shipped", "delivered")


def lines(count, seed):
    """Lines at every stage, some with a gap, a part delivery, a cancellation or an undated status."""
    chance = random.Random(seed)
    for number in range(count):
        day, reached = date(2024, 1, 1) + timedelta(number // 2), chance.choice([1, 2, 3, 4, 4, 4])
        line = {
            "order_number": 1000 + number // 2,
            "line_number": 1 + number % 2,
            "product_code": f"P{chance.randrange(6)}",
            "region": chance.choice(["North", "South", ""]),
            "quantity": 4,
            "order_amount": f"{chance.randrange(100, 9000) / 100:.2f}",
        }
        for at, step in enumerate(STEPS):
            is_dated = at < reached and chance.random() > 0.04
            line[f"{step}_date"] = day if is_dated else ""
            day += timedelta(chance.randrange(-1, 6) if at else 1)
        line["receive_quantity"] = chance.choice([4, 4, 4, 3]) if line["receive_date"] else ""
        is_cancelled = reached < 3 and chance.random() < 0.3
        line["cancel_date"] = day if is_cancelled and chance.random() < 0.5 else ""
        line["status"] = "cancelled" if is_cancelled else STATUSES[reached - 1]
        line["last_modified"] = day + timedelta(2)
        line["entry_date"] = day + timedelta(2)
        yield line


def as_table(spark, extract, rows, name):
    write_csv(extract, rows)
    spark.read.csv(str(extract), header=True).createOrReplaceTempView(name)


def test_dates_and_nothing_else(spark, tmp_path):
    kept = ("order_number", "product_code", "order_amount", *(f"{step}_date" for step in STEPS))
    extract = tmp_path / "orders.csv"
    as_table(spark, extract, [{name: row[name] for name in kept} for row in lines(400, 1)], "bare")
    load(spark, settings_for(extract), "bare", "bare_")
    assert_same(loaded(spark, "bare_"), built(extract))


def test_statuses_quantities_and_versions_at_an_as_of_date(spark, tmp_path):
    rows, flags = list(lines(800, 2)), ("--as-of", "2024-06-10")
    older = [row | {"last_modified": "2023-12-01", "order_amount": "1.00"} for row in rows[::9]]
    extract = tmp_path / "orders.csv"
    as_table(spark, extract, [*rows, *older, *rows[::31]], "full")
    load(spark, settings_for(extract), "full", "full_", *flags)
    assert_same(loaded(spark, "full_"), built(extract, *flags))


def test_the_periodic_load_takes_in_newer_versions(spark, tmp_path):
    rows, extract = list(lines(300, 3)), tmp_path / "orders.csv"
    as_table(spark, extract, rows, "growing")
    settings = settings_for(extract)
    load(spark, settings, "growing", "growing_")

    changed = {"last_modified": "2024-09-01", "entry_date": "2024-09-01", "status": "cancelled"}
    later = tmp_path / "later.csv"
    as_table(spark, later, [*rows, *(row | changed for row in rows[::7])], "growing")
    load(spark, settings, "growing", "growing_", "--periodic")
    assert_same(loaded(spark, "growing_"), built(later, "--settings", settings))
