-- Rows: each is an order line. Of a line's versions, only the one that was saved last counts.

DROP TABLE IF EXISTS {{prefix}}events;
CREATE TABLE {{prefix}}events USING PARQUET AS
WITH keyed AS (
  SELECT *,
    if(line_number IS NULL, product_code, NULL) AS item,
    coalesce(modified_time, entry_time) AS saved_time,
    to_json(struct(*)) AS whole_row
  FROM milepost_due_rows
  DISTRIBUTE BY order_number
)
SELECT
  order_number, line_number, item, product_code, customer_number, currency, step,
  {{field}}, --@ attributes
  date_{{n}}, --@ milestones
  quantity_{{n}}, --@ later_milestones
  cancel_time, modified_time, requested_time, quantity,
  coalesce(net_amount, gross_amount, CAST(unit_price * {{price_quantity}} AS DECIMAL(19, 4))) AS amount,
  order_number IS NOT NULL
    AND saved_time <=> max(saved_time) OVER (PARTITION BY order_number, line_number, item)
    -- Equal rows are separate lines, unless an id or a line number says that they are one.
    AND (coalesce(event_id, line_number) IS NULL
      OR row_number() OVER (PARTITION BY order_number, whole_row ORDER BY saved_time) = 1) AS counts,
  fault[0] AS column_name, fault[1] AS value, fault[2] AS problem, fault[3] = 'stop' AS stops
FROM keyed;

