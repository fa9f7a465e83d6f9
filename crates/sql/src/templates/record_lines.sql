-- Lines: date_N and quantity_N are those of milestone N, as at the as-of date.

DROP TABLE IF EXISTS {{prefix}}next_lines;
CREATE TABLE {{prefix}}next_lines USING PARQUET AS
WITH spanned AS (
  SELECT events.*, today, coalesce({{as_of}}, today) AS horizon,
    date(least(NULL, {{all_dates}}, cancel_time)) AS first_day,
    date(greatest(NULL, {{all_dates}}, cancel_time)) AS last_day,
    array_max(filter(transform(array({{all_dates}}), time -> date(time)), day -> day <= today)) AS last_past_day,
    if(date(modified_time) <= today, date(modified_time), NULL) AS modified_day,
    coalesce(step = 13 AND cancel_time IS NULL, false) AS is_cancelled_by_status
  FROM {{prefix}}events AS events CROSS JOIN {{prefix}}next_watermark
  WHERE counts
), known AS (
  -- A current status has no date. It counts from the line's last date or, if it cancels, from its last change.
  SELECT order_number, line_number, item, product_code, customer_number, currency, requested_time, step,
    {{field}}, --@ attributes
    if(date(date_{{n}}) <= horizon, date_{{n}}, NULL) AS date_{{n}}, --@ milestones
    quantity_{{n}}, --@ later_milestones
    if(date(date_1) > horizon, NULL, amount) AS amount,
    if(date(date_1) > horizon, NULL, quantity) AS ordered, --@ with_quantities
    if(date(date_1) > horizon, NULL, 1.0000) AS ordered, --@ without_quantities
    if(is_cancelled_by_status,
      CAST(greatest(modified_day, last_past_day, coalesce(date(date_1), first_day, DATE '1900-01-01')) AS TIMESTAMP_NTZ),
      cancel_time) AS cancel_time,
    is_cancelled_by_status AND modified_day IS NULL AS lacks_cancel_date,
    coalesce(last_day <= horizon, true)
      AND NOT coalesce(step <= {{last}} AND step > 0 AND get(array({{all_dates}}), step - 1) IS NOT NULL, false) AS is_status_known,
    coalesce(first_day <= horizon, true) AS has_begun,
    coalesce(last_day > today, false) AS has_future,
    horizon
  FROM spanned
), folded AS (
  SELECT
    order_number, line_number, item, product_code, customer_number,
    date(requested_time) AS requested_date,
    {{field}}, --@ attributes
    currency AS own_currency, amount, ordered,
    date_{{n}}, --@ milestones
    date_{{n}} AS last_date_{{n}}, --@ milestones
    ordered AS quantity_1,
    if(date_{{n}} IS NULL, NULL, quantity_{{n}}) AS quantity_{{n}}, --@ later_milestones
    if(date(cancel_time) <= horizon, cancel_time, NULL) AS cancel_date,
    is_status_known AND coalesce(step IN (14, {{last}}), false) AS is_closed,
    if(date_{{last}} IS NULL, NULL, coalesce(abs({{last_quantity}}), 999999999999999)) AS most_delivered,
    greatest(1, if(is_status_known AND step <= {{last}}, step, NULL)
      , if(date_{{n}} IS NULL, NULL, {{n}}) --@ milestones
    ) AS stage,
    date(greatest(NULL, {{all_dates}})) AS last_moved,
    if(has_begun, date(greatest(DATE '1900-01-01', {{all_dates}},
      if(date(cancel_time) <= horizon, cancel_time, NULL))), NULL) AS last_event,
    has_future, lacks_cancel_date
  FROM known
)
