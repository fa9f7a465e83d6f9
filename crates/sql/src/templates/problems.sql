-- Problems: some stop the load, and the rest are listed.

WITH stops AS (
  SELECT concat('In column ', column_name, ', "', min(value), '" ', problem, '.') AS cause
  FROM {{prefix}}events WHERE stops
  GROUP BY column_name, problem, if(column_name = {{status_name}}, value, '')
  LIMIT 20
)
SELECT raise_error(concat('Milepost: ', array_join(causes, ' ')))
FROM (SELECT collect_list(cause) AS causes FROM stops) WHERE size(causes) > 0;

WITH meaningless AS ( --@ events
  SELECT count(*) AS found, slice(sort_array(collect_set(coalesce(status, ''))), 1, 20) AS statuses --@ events
  FROM {{prefix}}events --@ events
  WHERE order_number IS NOT NULL AND event_time IS NOT NULL AND coalesce(step, 0) = 0 --@ events
) --@ events
SELECT raise_error(concat('Milepost: over a tenth of the rows have a status with no meaning in the settings: "', --@ events
  array_join(statuses, '", "'), '".')) --@ events
FROM meaningless CROSS JOIN {{prefix}}next_watermark WHERE found * 10 > source_rows; --@ events
 --@ events
DROP TABLE IF EXISTS {{prefix}}next_problems;
CREATE TABLE {{prefix}}next_problems USING PARQUET AS
SELECT
  order_number,
  if({{lacks_status}}, {{status_name}}, column_name) AS column_name,
  if({{lacks_status}}, '', value) AS value,
  if({{lacks_status}} OR problem LIKE '%statuses%', 'unknown status', problem) AS problem
FROM {{prefix}}events
WHERE {{lacks_status}} OR problem IS NOT NULL
UNION ALL --@ periodic
SELECT * FROM {{prefix}}problems AS kept --@ periodic
LEFT ANTI JOIN {{prefix}}due_orders AS due ON kept.order_number <=> due.order_number --@ periodic
;

