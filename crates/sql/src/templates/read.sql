-- Reading: the columns under Milepost's names, as text, wall-clock times and exact decimals.

CREATE OR REPLACE TEMPORARY VIEW milepost_typed_rows AS
WITH written AS (
  SELECT
    CASE WHEN typeof({{column}}) RLIKE '^(double|float|decimal.*,[1-9])' --@ texts
      THEN format_number(try_cast(string({{column}}) AS DECIMAL(38, 10)), '0.##########') --@ texts
      ELSE btrim(string({{column}}), {{spaces}}) END AS {{field}}, --@ texts
    btrim(string({{column}}), {{spaces}}) AS {{field}}, --@ figures
    typeof({{column}}) = 'string' AS {{field}}_has_comma, --@ comma_numbers
    string({{date_column}}) LIKE '%:%' AS has_clock
  FROM {{source}}
), cells AS (
  SELECT
    if({{field}} IN ({{nulls}}), NULL, {{field}}) AS {{field}}, --@ texts
    if(lower({{field}}) IN ({{blanks}}), NULL, {{field}}) AS {{field}}, --@ figures
    {{field}}_has_comma, --@ comma_numbers
    CAST(NULL AS STRING) AS {{field}}, --@ absent
    has_clock
  FROM written
), respelled AS (
  SELECT *,
    nullif(regexp_extract( --@ times
      regexp_replace(replace({{field}}, '/', '-'), '^([0-9]{4})([0-9]{2})([0-9]{2})$', '$1-$2-$3'), --@ times
      {{iso}}), '') AS {{field}}_iso, --@ times
    nullif(regexp_extract( --@ local_times
      regexp_replace(replace({{field}}, '/', '-'), '^([0-9]{1,2})[-.]([0-9]{1,2})[-.]([0-9]{4})', {{year_first}}), --@ local_times
      {{iso}}), '') AS {{field}}_iso, --@ local_times
    try_cast({{field}} AS DECIMAL({{digits}})) AS {{field}}_value, --@ point_numbers
    try_cast(if({{field}}_has_comma, translate({{field}}, ',.', '.,'), {{field}}) AS DECIMAL({{digits}})) AS {{field}}_value, --@ comma_numbers
    -- A milestone's place in the process, or 13 cancel, 14 closed, 0 no status, -1 ignored.
    CASE coalesce(status, '')
      WHEN {{status}} THEN {{step}} --@ statuses
    END AS step
  FROM cells
), parsed AS (
  SELECT *
    , try_cast({{field}}_iso AS TIMESTAMP_NTZ) AS {{field}}_value --@ all_times
  FROM respelled
), dated AS (
  -- Placeholders such as 1900-01-01 and 9999-12-31 are no dates.
  SELECT *
    , if(year({{field}}_value) < 2200 AND date({{field}}_value) > DATE '1900-01-01' --@ all_times
      AND date({{field}}_value) != DATE '1970-01-01', {{field}}_value, NULL) AS {{field}}_real --@ all_times
  FROM parsed
)
SELECT
  order_number, line_number, coalesce(product_code, product_name) AS product_code, customer_number,
  upper(currency) AS currency, event_id, status, step, has_clock,
  {{field}}, --@ attributes
  {{field}}_real AS {{field}}, --@ all_times
  {{field}}_value AS {{field}}, --@ all_numbers
  CAST(NULL AS {{type}}) AS {{field}}, --@ absent_figures
  -- What Milepost might read and this script can't stops the load, rather than change a figure.
  CASE
    WHEN order_number IS NULL THEN array({{order_name}}, '', 'empty', '')
    WHEN {{field}}_iso IS NULL AND {{field}} RLIKE '[1-9]' THEN array({{name}}, {{field}}, --@ all_times
      'is no date as this script reads them. Cast the column in a view', 'stop') --@ all_times
    WHEN event_time_real IS NULL THEN array({{date_name}}, coalesce(event_time, ''), 'not a date', '') --@ events
    WHEN step IS NULL THEN array({{status_name}}, status,
      'is not among the statuses in the settings. Give it a meaning there', if(status RLIKE '(?i)^[NAPSRC]$|[a-z]{3}|[^ -~]', 'stop', ''))
    WHEN {{field}}_value IS NULL AND {{field}} RLIKE '[0-9]' THEN array({{name}}, {{field}}, --@ all_numbers
      'is no number as this script reads them. Cast the column in a view', 'stop') --@ all_numbers
    WHEN {{field}}_value IS NULL AND {{field}} RLIKE '[^-0:. ]' THEN array({{name}}, {{field}}, 'unreadable', '') --@ figures
  END AS fault
FROM dated;

