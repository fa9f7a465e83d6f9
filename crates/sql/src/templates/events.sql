-- Events: the table may be several extracts appended, and an event that it has twice counts once.

DROP TABLE IF EXISTS {{prefix}}events;
CREATE TABLE {{prefix}}events USING PARQUET AS
WITH priced AS (
  SELECT due.*,
    if(line_number IS NULL, product_code, NULL) AS item,
    coalesce(net_amount, gross_amount, CAST(unit_price * {{price_quantity}} AS DECIMAL(19, 4))) AS amount,
    order_number IS NOT NULL AND event_time IS NOT NULL AND coalesce(step >= 0, false) AS is_event,
    coalesce(modified_time, entry_time) AS saved_time,
    -- The time without the zeros that a spreadsheet leaves for lost seconds, or for a lost time of day.
    regexp_replace(string(event_time), '( 00:00)?:00$', '') AS known_time,
    reused_id IS NOT NULL AS is_renumbered --@ ids
    false AS is_renumbered --@ without_ids
  FROM milepost_due_rows AS due
  -- An id that is also on another order or milestone shows that the numbering started again. --@ ids
  LEFT JOIN ( --@ ids
    SELECT event_id AS reused_id FROM milepost_typed_rows WHERE event_id IS NOT NULL --@ ids
    GROUP BY event_id HAVING min(xxhash64(order_number, step)) != max(xxhash64(order_number, step)) --@ ids
  ) ON event_id = reused_id --@ ids
  DISTRIBUTE BY order_number
), candidates AS (
  -- A row that lost its seconds or its time may be a copy of any row of that minute or day.
  SELECT *,
    filter(
      collect_list(if(is_event, struct(event_time, known_time, event_id, is_renumbered, status, quantity, amount), NULL))
        OVER (PARTITION BY order_number, line_number, item, step, date(event_time)),
      other -> other.known_time != known_time AND startswith(other.known_time, known_time)
        AND (coalesce(other.event_id = event_id, true) OR other.is_renumbered OR is_renumbered)) AS finer_rows
  FROM priced
), timed AS (
  -- It takes the time of the one that is most like it.
  SELECT *,
    coalesce(array_min(transform(finer_rows, other -> struct(
      NOT other.event_id <=> event_id AS has_other_id,
      NOT other.status <=> status AS has_other_status,
      NOT (other.quantity <=> quantity AND other.amount <=> amount) AS has_other_figures,
      -length(other.known_time) AS coarseness,
      other.event_time AS event_time))).event_time, event_time) AS finest_time
  FROM candidates
), ranked AS (
  -- Of two versions of an event, the newer has the lower place.
  SELECT *,
    row_number() OVER (
      PARTITION BY order_number, line_number, item, step
      ORDER BY saved_time DESC, entry_time DESC, status DESC, event_time DESC,
        quantity DESC, amount DESC, requested_time DESC, product_code DESC, customer_number DESC, currency DESC
        , {{field}} DESC --@ attributes
    ) AS place
  FROM timed
), by_id AS (
  -- Rows of one line and milestone with one id are versions of one event.
  SELECT *,
    is_event AND (event_id IS NULL
      OR place = min(place) OVER (PARTITION BY order_number, line_number, item, step, is_event, event_id)) AS is_current
  FROM ranked
), at_one_time AS (
  -- So are those with one time, unless their ids tell them apart or they were saved together.
  SELECT *,
    bool_and(event_id IS NOT NULL AND NOT is_renumbered) OVER moment AS is_told_apart,
    bool_or(has_clock OR is_renumbered) OVER moment AS are_equal_rows_one,
    struct(saved_time, entry_time, length(known_time))
      = max(struct(saved_time, entry_time, length(known_time))) OVER moment AS is_newest
  FROM by_id
  WINDOW moment AS (PARTITION BY order_number, line_number, item, step, is_current, finest_time)
), compared AS (
  -- With only a date, equal rows that were saved together can be two deliveries.
  SELECT *,
    is_current AND (is_told_apart OR is_newest AND (NOT are_equal_rows_one OR place = min(place) OVER (
      PARTITION BY order_number, line_number, item, step, is_current, finest_time, is_newest, quantity, amount))) AS counts
  FROM at_one_time
)
SELECT
  order_number, line_number, item, product_code, customer_number, currency, event_id, status,
  {{field}}, --@ attributes
  finest_time AS event_time, entry_time, requested_time, quantity, amount, counts,
  -- A line's only event, if it has no status, is its first milestone.
  if(step = 0 AND count_if(counts) OVER (PARTITION BY order_number, line_number, item) = 1, 1, step) AS step,
  fault[0] AS column_name, fault[1] AS value, fault[2] AS problem, fault[3] = 'stop' AS stops
FROM compared;

