-- Milepost's full load: rebuilds its tables from every row of the source table. --@ full
-- Later, the periodic load (milepost sql --periodic) keeps them up to date. --@ full
-- Milepost's periodic load: rebuilds the orders that have rows entered since the last load. --@ periodic
-- Run the full load once before it. Running it twice changes nothing. --@ periodic
-- Run it with spark-sql -f FILE. It leaves the source table as it is, and replaces these:
--   snapshot, monthly_sales, balances, lags, problems   the results
--   lines, watermark                                    what the next load starts from

SET spark.sql.parser.escapedStringLiterals = false;

