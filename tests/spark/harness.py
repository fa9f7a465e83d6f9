"""Runs the tool and its scripts, and reads what each of them wrote."""

import csv
import json
import os
import subprocess
from collections import Counter
from datetime import date, datetime, time
from pathlib import Path
from urllib.parse import unquote, urlparse

import numpy as np
import pyarrow.parquet as pq
from make_extract import make_events, to_table

TOOL = os.environ.get("MILEPOST_CLI", Path(__file__).parents[2] / "target/debug/milepost")
TABLES = ("snapshot", "balances", "lags")


def milepost(*arguments):
    command = [TOOL, *map(str, arguments)]
    done = subprocess.run(command, check=False, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def messy_events(orders, seed):
    rng = np.random.default_rng(seed)
    return to_table(make_events(orders, 25, True, rng), False, rng)


def write_csv(path, events):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(events[0]))
        writer.writeheader()
        writer.writerows(events)


def settings_for(extract, edit=None):
    """The path of the settings that `inspect` writes, once `edit` has changed them."""
    path = extract.with_suffix(".json")
    milepost("inspect", extract, "--out", path)
    file = json.loads(path.read_text("utf-8"))
    if edit:
        edit(file["settings"], file["view"])
    path.write_text(json.dumps(file), "utf-8")
    return path


def statements(settings, table, prefix, *flags):
    """The script as the crudest client reads it: split at every semicolon."""
    script = milepost("sql", "--settings", settings, "--table", table, "--prefix", prefix, *flags)
    return script.split(";")[:-1]


def load(spark, *job):
    for statement in statements(*job):
        spark.sql(statement).collect()


def folder_of(spark, table):
    return Path(unquote(urlparse(spark.conf.get("spark.sql.warehouse.dir")).path)) / table


def built(extract, *flags):
    """The tool's tables for a file or a folder."""
    out = extract.with_suffix(".out")
    milepost("build", extract, "--out", out, "--format", "parquet", *flags)
    return {name: pq.read_table(out / f"{name}.parquet") for name in (*TABLES, "problems")}


def loaded(spark, prefix):
    names = (*TABLES, "monthly_sales", "problems")
    return {name: pq.read_table(folder_of(spark, prefix + name)) for name in names}


def rows(table, columns):
    def plain(name, value):
        if name.endswith("_date") and isinstance(value, str):
            return datetime.fromisoformat(value)
        return datetime.combine(value, time()) if type(value) is date else value

    cells = ([plain(name, value) for value in table[name].to_pylist()] for name in columns)
    return Counter(zip(*cells, strict=True))


def assert_same(actual, expected, names=TABLES):
    """Every column of the expected tables, in any order of rows."""
    for name in names:
        columns = expected[name].column_names
        got, wanted = rows(actual[name], columns), rows(expected[name], columns)
        extra, missing = (sorted(some, key=str)[:2] for some in (got - wanted, wanted - got))
        assert not extra and not missing, f"{name}: {columns}\nhas {extra}\nlacks {missing}"
        assert name == "problems" or wanted, f"{name} is empty"
