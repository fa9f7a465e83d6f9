"""An initial load and its increments give what one full load gives."""

from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import assert_same, built, load, loaded, messy_events, settings_for, statements


def test_increments_equal_one_full_load(spark, tmp_path):
    history = messy_events(2000, seed=6)
    events, extract = history.to_pylist(), tmp_path / "events.parquet"
    arrived = []

    def arrive(new):
        arrived.extend(new)
        pq.write_table(pa.Table.from_pylist(arrived, history.schema), extract)
        spark.read.parquet(str(extract)).createOrReplaceTempView("growing")

    def load_increment():
        """Returns how many orders it rebuilt."""
        for statement in statements(settings, "growing", "growing_", "--periodic"):
            if statement.endswith("DROP TABLE growing_due_orders"):
                due = spark.table("growing_due_orders").count()
            spark.sql(statement).collect()
        assert_same(loaded(spark, "growing_"), built(extract, "--settings", settings))
        return due

    december, february = datetime(2024, 12, 20, 12), datetime(2025, 2, 1)
    late = [e for e in events if e["entry_date"] < december and e["id"] % 150 == 0]
    on_time = [event for event in events if event not in late]
    arrive(event for event in on_time if event["entry_date"] < december)
    settings = settings_for(extract)
    load(spark, settings, "growing", "growing_")

    # Across a new year, starting with the rest of the watermark's own day.
    arrive(event for event in on_time if december <= event["entry_date"] < february)
    # With them come rows of months long closed, corrections, and a row with no entry date.
    placed = [event for event in arrived if event["order_status"] == "N"]
    entered = {"entry_date": datetime(2025, 2, 2)}
    arrive(event | entered for event in late[1:])
    arrive(
        [
            placed[0] | entered | {"status_date": datetime(2022, 11, 5), "quantity": 999},
            placed[1] | entered | {"id": -1, "order_status": "C"},
            placed[2] | {"id": -2, "order_status": "C", "entry_date": None},
            placed[3] | entered | {"id": -3, "order_status": "77"},
        ]
    )
    assert 0 < load_increment() < 200
    once = loaded(spark, "growing_")
    load_increment()
    assert_same(loaded(spark, "growing_"), once, once.keys())

    # A row that turns up behind the watermark.
    arrive(late[:1])
    assert load_increment() > 1000
    load(spark, settings, "growing", "whole_")
    assert_same(loaded(spark, "growing_"), loaded(spark, "whole_"), once.keys())

    with pytest.raises(Exception, match="under other settings"):
        load(spark, settings, "growing", "growing_", "--periodic", "--as-of", "2024-01-01")
    del arrived[:100]
    arrive([])
    with pytest.raises(Exception, match="has lost rows"):
        load_increment()
