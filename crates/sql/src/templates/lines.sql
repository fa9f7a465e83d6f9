-- Lines: date_N and quantity_N are those of milestone N, as at the as-of date.

DROP TABLE IF EXISTS {{prefix}}next_lines;
CREATE TABLE {{prefix}}next_lines USING PARQUET AS
WITH events AS (
  SELECT events.*, date(event_time) <= coalesce({{as_of}}, today) AS is_known, date(event_time) > today AS is_future
  FROM {{prefix}}events AS events CROSS JOIN {{prefix}}next_watermark
  WHERE counts AND step > 0
  DISTRIBUTE BY order_number
), ranked AS (
  SELECT *,
    row_number() OVER in_turn AS turn,
    sum(if(step = {{last}}, quantity, NULL)) OVER in_turn AS delivered
  FROM events
  WINDOW in_turn AS (
    PARTITION BY order_number, line_number, item
    ORDER BY event_time, step, try_cast(status AS BIGINT) NULLS LAST, status, length(event_id), event_id, entry_time, quantity, amount,
      requested_time, product_code, customer_number, currency
      , {{field}} --@ attributes
    ROWS UNBOUNDED PRECEDING)
), compared AS (
  -- Several statuses may mean one milestone, and each may repeat the line's quantity and amount.
  SELECT *,
    status <=> first(status) OVER in_milestone AS has_first_status,
    step = 1 AND status <=> first(status) OVER in_milestone
      AND date(event_time) = date(first(event_time) OVER in_milestone) AS is_placing,
    (sum(quantity) OVER in_milestone) - quantity AS moved_before
  FROM ranked
  WINDOW in_milestone AS (
    PARTITION BY order_number, line_number, item, step
    ORDER BY event_time, step = 1 AND amount IS NULL, turn
    ROWS UNBOUNDED PRECEDING)
), moves AS (
  -- A second status adds no quantity once all that was ordered has reached the milestone.
  SELECT *,
    if(NOT has_first_status
      AND abs(moved_before) >= abs(sum(if(is_placing, quantity, NULL)) OVER (PARTITION BY order_number, line_number, item)),
      0, quantity) AS moved
  FROM compared
), folded AS (
  SELECT
    order_number, line_number, item,
    -- A line is described by its earliest row that has a value.
    min_by(product_code, turn) FILTER (WHERE is_known AND product_code IS NOT NULL) AS product_code,
    min_by(customer_number, turn) FILTER (WHERE is_known AND customer_number IS NOT NULL) AS customer_number,
    min_by(date(requested_time), turn) FILTER (WHERE is_known AND requested_time IS NOT NULL) AS requested_date,
    min_by({{field}}, turn) FILTER (WHERE is_known AND {{field}} IS NOT NULL) AS {{field}}, --@ attributes
    min_by(currency, turn) FILTER (WHERE currency IS NOT NULL) AS own_currency,
    -- Only the rows with the first status, on the order date, say what was ordered.
    sum(amount) FILTER (WHERE is_known AND is_placing) AS amount,
    sum(quantity) FILTER (WHERE is_known AND is_placing) AS ordered, --@ with_quantities
    if(bool_or(is_known AND is_placing) OR NOT bool_or(step = 1), 1.0000, NULL) AS ordered, --@ without_quantities
    min(event_time) FILTER (WHERE is_known AND step = {{n}}) AS date_{{n}}, --@ milestones
    max(event_time) FILTER (WHERE is_known AND step = {{n}}) AS last_date_{{n}}, --@ milestones
    sum(moved) FILTER (WHERE is_known AND step = {{n}}) AS quantity_{{n}}, --@ milestones
    min(event_time) FILTER (WHERE is_known AND step = 13) AS cancel_date,
    bool_or(is_known AND step = 14) AS is_closed,
    max(coalesce(abs(delivered), 999999999999999)) FILTER (WHERE is_known AND step = {{last}}) AS most_delivered,
    coalesce(max(step) FILTER (WHERE is_known AND step <= {{last}}), 1) AS stage,
    max(date(event_time)) FILTER (WHERE is_known AND step <= {{last}}) AS last_moved,
    max(date(event_time)) FILTER (WHERE is_known) AS last_event,
    bool_or(is_future) AS has_future,
    false AS lacks_cancel_date
  FROM moves
  GROUP BY order_number, line_number, item
)
