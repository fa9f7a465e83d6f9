"""Extracts that are appended to one table give what the tool gives for them as separate files."""

from datetime import datetime, timedelta

from harness import assert_same, built, load, loaded, messy_events, rows, settings_for, write_csv

TIMES = ("status_date", "entry_date")
WORDS = {
    "N": "new",
    "A": "allocated",
    "P": "packed",
    "S": "shipped",
    "R": "delivered",
    "C": "cancelled",
}


def history(orders, seed):
    """Events in which some lines have a second status for being ordered, or for being shipped."""
    events = []
    for event in messy_events(orders, seed).to_pylist():
        events.append(event | {"order_status": WORDS[event["order_status"]]})
        second = {"N": "pending payment", "S": "dispatched"}.get(event["order_status"])
        if second and event["order_number"] % 5 == 0:
            later = {name: event[name] + timedelta(minutes=7) for name in TIMES}
            events.append(event | later | {"order_status": second})
    return numbered(events)


def numbered(events):
    return [event | {"id": number} for number, event in enumerate(events, 1)]


def between(events, first, last):
    return [event for event in events if first <= f"{event['status_date']:%Y-%m}" <= last]


def corrected(events, entered):
    """Every third order gets another amount, entered later."""
    return [
        event | {"order_amount": event["order_amount"] - 1, "entry_date": entered}
        if event["order_number"] % 3 == 0
        else event
        for event in events
    ]


def with_times_as(spelling, events):
    return [event | {name: format(event[name], spelling) for name in TIMES} for event in events]


def append(spark, folder, name, events):
    """Adds an extract to a folder, which Spark sees as one table with the folder's name."""
    folder.mkdir(exist_ok=True)
    write_csv(folder / name, events)
    spark.read.csv(str(folder), header=True).createOrReplaceTempView(folder.name)


def test_extracts_without_ids(spark, tmp_path):
    events = [{k: v for k, v in event.items() if k != "id"} for event in history(600, seed=7)]
    folder, entered = tmp_path / "appended", datetime(2026, 1, 5, 10, 0, 1)
    append(spark, folder, "history.csv", events)
    settings = settings_for(folder)
    copies = {
        "again.csv": between(events, "2023-01", "2023-06"),
        "corrected.csv": corrected(between(events, "2023-05", "2023-12"), entered),
        "minutes.csv": with_times_as(
            "%Y-%m-%d %H:%M", corrected(between(events, "2024-01", "2024-06"), entered)
        ),
        "days.csv": with_times_as("%Y-%m-%d", between(events, "2024-07", "2024-12")),
    }
    for name, copy in copies.items():
        append(spark, folder, name, copy)
    load(spark, settings, "appended", "appended_")
    assert_same(loaded(spark, "appended_"), built(folder, "--settings", settings))


def test_a_periodic_load_of_an_extract_whose_ids_start_again(spark, tmp_path):
    events, folder = history(600, seed=8), tmp_path / "renumbered"
    # Two parcels at one moment, which only their ids tell apart.
    parcel = next(e for e in between(events, "2024-09", "2024-10") if e["order_status"] == "packed")
    events.append(parcel | {"id": len(events) + 1})
    append(spark, folder, "2024.csv", between(events, "2023-01", "2024-12"))
    settings = settings_for(folder)
    load(spark, settings, "renumbered", "renumbered_")

    # Each row bears the day of the extract, so none lies behind the watermark.
    entered = datetime(2026, 1, 5, 10, 0, 1)
    newer = between(events, "2024-11", "2025-03")
    newer = [event | {"entry_date": entered} for event in corrected(newer, entered)]
    append(spark, folder, "2025.csv", with_times_as("%Y-%m-%d %H:%M", numbered(newer)))
    load(spark, settings, "renumbered", "renumbered_", "--periodic")
    tables = loaded(spark, "renumbered_")
    assert_same(tables, built(folder, "--settings", settings))
    packed = rows(tables["snapshot"], ["order_number", "packing_quantity"])
    assert packed[str(parcel["order_number"]), 2 * parcel["quantity"]]
