-- Takes the place of reference.sql's first statement for `make_shape.py shop`.
-- It keeps only the columns that an analyst would group by, which favours DuckDB.
CREATE OR REPLACE TABLE snapshot AS
SELECT "Name" AS order_number, "Lineitem sku" AS product_code, "Email" AS customer_number,
       "Lineitem name" AS product_name, "Lineitem quantity" AS order_quantity,
       "Lineitem price"::DECIMAL(18, 4) * "Lineitem quantity" AS order_amount,
       left("Created at"::VARCHAR, 10)::DATE AS order_date,
       max(left("Paid at"::VARCHAR, 10)::DATE) OVER whole_order AS allocate_date,
       max(left("Fulfilled at"::VARCHAR, 10)::DATE) OVER whole_order AS ship_date,
       max("Shipping Method") OVER whole_order AS shipping_method,
       max("Shipping City") OVER whole_order AS shipping_city,
       NULL::DATE AS packing_date, NULL::DATE AS receive_date, NULL::DATE AS cancel_date,
       coalesce(ship_date, order_date) AS last_event_date
FROM events WINDOW whole_order AS (PARTITION BY "Name");
