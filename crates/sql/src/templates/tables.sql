
-- Different currencies are never added. --@ currencies
SELECT raise_error(concat('Milepost: the lines are in ', array_join(found, ', '), --@ currencies
  '. Choose one with --currency, and spell each as its three-letter code.')) --@ currencies
FROM (SELECT sort_array(collect_set(currency)) AS found FROM {{prefix}}next_lines) --@ currencies
WHERE size(found) > 1 AND ({{currency}} IS NULL OR exists(found, code -> code NOT RLIKE '^[A-Z]{3}$')) --@ currencies
  OR size(found) > 0 AND NOT array_contains(found, {{currency}}); --@ currencies
 --@ currencies
-- Nothing has been replaced so far. If the load stops from here on, run the full load.

DROP TABLE IF EXISTS {{prefix}}watermark;
DROP TABLE IF EXISTS {{prefix}}lines;
ALTER TABLE {{prefix}}next_lines RENAME TO {{prefix}}lines;
DROP TABLE IF EXISTS {{prefix}}problems;
ALTER TABLE {{prefix}}next_problems RENAME TO {{prefix}}problems;
ALTER TABLE {{prefix}}next_watermark RENAME TO {{prefix}}watermark;
DROP TABLE {{prefix}}events;
DROP TABLE {{prefix}}due_orders; --@ periodic

CREATE OR REPLACE TEMPORARY VIEW milepost_as_of AS
SELECT coalesce({{as_of}}, max(last_event)) AS as_of FROM {{prefix}}lines;

CREATE OR REPLACE TEMPORARY VIEW milepost_chosen_lines AS
SELECT *, coalesce(product_code, '(unknown)') AS product,
  cancel_date IS NULL AND NOT is_closed
    AND NOT coalesce({{last}} = 1 AND date_1 IS NOT NULL OR most_delivered >= coalesce(abs(ordered), 0), false) AS is_open
FROM {{prefix}}lines CROSS JOIN milepost_as_of
WHERE last_event IS NOT NULL
  AND (currency = {{currency}} OR (SELECT count(DISTINCT currency) FROM {{prefix}}lines) < 2) --@ currencies
  AND coalesce({{field}}, '(unknown)') IN ({{values}}) --@ filters
;

-- The accumulating snapshot: a row for each order line. Its times are text, since Hive has no type
-- that keeps a wall-clock time whatever the reader's time zone.

DROP TABLE IF EXISTS {{prefix}}snapshot;
CREATE TABLE {{prefix}}snapshot USING PARQUET AS
SELECT
  order_number,
  product AS product_code,
  line_number, --@ line_numbers
  customer_number,
  amount AS order_amount,
  currency, --@ currency_column
  string(date_{{n}}) AS {{date}}, --@ milestones
  {{moved}} AS {{quantity}}, --@ milestones
  if(lacks_cancel_date, NULL, string(cancel_date)) AS cancel_date,
  requested_date AS request_delivery_date,
  {{field}} AS {{heading}}, --@ attributes
  CASE WHEN lines.cancel_date IS NOT NULL THEN 'cancelled' WHEN is_open THEN 'open' ELSE 'completed' END AS state,
  elt(stage, {{milestone_names}}) AS stage,
  if(is_open, datediff(as_of, last_moved), NULL) AS idle_days,
  nullif(concat_ws(' / ',
    if(date_1 IS NULL, 'no order date', NULL),
    if(false
      OR date_{{n}} IS NULL AND stage > {{n}} --@ later_milestones
      , 'skipped a milestone', NULL),
    if(false
      OR date(date_{{n}}) < date(greatest(NULL, {{earlier}})) --@ later_milestones
      -- Within a day the times decide, unless midnight stands for none.
      OR string(date_{{n}}) NOT LIKE '% 00:00:00' AND left(string(date_{{n}}), 19) < left(string(greatest(NULL, {{earlier}})), 19) --@ later_milestones
      , 'milestones out of sequence', NULL),
    if(false
      OR quantity_{{n}} > abs(ordered) --@ later_milestones
      , 'more moved than ordered', NULL),
    if(has_future, 'an event after today', NULL),
    if(lacks_cancel_date, 'cancelled or refunded with no date', NULL)
    , if(date_1 IS NOT NULL AND amount IS NULL, 'no amount', NULL) --@ with_amounts
  ), '') AS flags
  , string(last_date_{{n}}) AS {{last_date}} --@ later_milestones
FROM milepost_chosen_lines AS lines
WHERE date(date_1) BETWEEN {{from}} AND {{to}} --@ dates
;

-- Monthly sales. A cancellation is a negative sale in its own month, never before the sale's.

DROP TABLE IF EXISTS {{prefix}}monthly_sales;
CREATE TABLE {{prefix}}monthly_sales USING PARQUET AS
WITH movements AS (
  SELECT {{booked}} AS booked, product, amount, ordered
  FROM milepost_chosen_lines WHERE {{booked}} IS NOT NULL
  UNION ALL
  SELECT greatest(cancel_date, {{booked}}), product, -amount, -ordered
  FROM milepost_chosen_lines WHERE {{booked}} IS NOT NULL AND cancel_date IS NOT NULL
)
SELECT
  left(string(date(booked)), 7) AS month,
  product AS product_code,
  coalesce(sum(amount), {{no_sales}}) AS month_order_amount,
  coalesce(sum(ordered), 0) AS month_order_quantity
  , (SELECT max(currency) FROM milepost_chosen_lines) AS currency --@ currencies
FROM movements
GROUP BY 1, 2;

-- Month-end balances, from a product's first movement in a year to that year's end or the as-of month.
-- They add across products and never across months.

DROP TABLE IF EXISTS {{prefix}}balances;
CREATE TABLE {{prefix}}balances USING PARQUET AS
WITH sales AS (
  SELECT *, date(concat(month, '-01')) AS first_day FROM {{prefix}}monthly_sales
), years AS (
  SELECT product_code, min(first_day) AS first_moved,
    add_months(trunc(add_months(first_day, 1 - {{year_start}}), 'year'), {{year_start}} + 10) AS year_end --@ yearly
    DATE '2200-01-01' AS year_end --@ never_reset
  FROM sales
  GROUP BY product_code, year_end
), months AS (
  SELECT product_code, year_end,
    add_months(first_moved, passed) AS first_day
  FROM years CROSS JOIN milepost_as_of
  LATERAL VIEW explode(sequence(0, int(months_between(least(year_end, trunc(as_of, 'month')), first_moved)))) AS passed
), balances AS (
  SELECT
    left(string(first_day), 7) AS month,
    product_code,
    coalesce(month_order_amount, {{no_sales}}) AS month_order_amount,
    coalesce(month_order_quantity, 0) AS month_order_quantity,
    sum(sales.month_order_amount) OVER year_so_far AS month_end_amount_balance,
    sum(sales.month_order_quantity) OVER year_so_far AS month_end_quantity_balance
  FROM months LEFT JOIN sales USING (product_code, first_day)
  WINDOW year_so_far AS (PARTITION BY product_code, year_end ORDER BY first_day)
)
SELECT *
  , (SELECT max(currency) FROM milepost_chosen_lines) AS currency --@ currencies
  , {{booked_at}} AS booked_at --@ rebooked
FROM balances
WHERE month BETWEEN left(string({{from}}), 7) AND left(string({{to}}), 7) --@ dates
;

