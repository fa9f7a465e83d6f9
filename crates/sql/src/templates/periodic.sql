SELECT raise_error('Milepost: the last load was of another table, or under other settings. Run the full load.')
FROM {{prefix}}watermark WHERE settings != '{{fingerprint}}';

SELECT raise_error('Milepost: the source table has lost rows, and must hold the whole history. To go on without them, run the full load.')
FROM {{prefix}}watermark AS old CROSS JOIN {{prefix}}next_watermark AS new
WHERE new.source_rows < old.source_rows;

-- An order is due if a row of it is past the watermark, has no entry date, or lay in the future.
-- So is one that shares an id with such a row, since that id no longer tells its events apart. --@ ids
-- If rows have come or gone behind the watermark, there is no telling which, and all are due.

DROP TABLE IF EXISTS {{prefix}}due_orders;
CREATE TABLE {{prefix}}due_orders USING PARQUET AS
WITH behind AS (
  SELECT count(*) != max(old.rows_before) AS has_changed
  FROM milepost_typed_rows CROSS JOIN {{prefix}}watermark AS old
  WHERE date(entry_time) < old.entry_day
), fresh AS (
  SELECT order_number, event_id
  FROM milepost_typed_rows CROSS JOIN {{prefix}}watermark AS old
  WHERE coalesce(date(entry_time) >= old.entry_day, true) OR date({{latest_time}}) > old.today
)
SELECT order_number FROM fresh
UNION --@ ids
SELECT order_number FROM milepost_typed_rows LEFT SEMI JOIN fresh USING (event_id) --@ ids
UNION
SELECT order_number
FROM (
  SELECT order_number FROM milepost_typed_rows
  UNION ALL SELECT order_number FROM {{prefix}}lines
  UNION ALL SELECT order_number FROM {{prefix}}problems
)
WHERE coalesce((SELECT has_changed FROM behind), (SELECT rows_before > 0 FROM {{prefix}}watermark));

CREATE OR REPLACE TEMPORARY VIEW milepost_due_rows AS
SELECT * FROM milepost_typed_rows AS typed
LEFT SEMI JOIN {{prefix}}due_orders AS due ON typed.order_number <=> due.order_number;

