-- Takes the place of reference.sql's first statement for `make_shape.py milestones`.
CREATE OR REPLACE TABLE snapshot AS
SELECT *, quantity AS order_quantity, NULL::DATE AS cancel_date,
       greatest(order_date, allocate_date, packing_date, ship_date, receive_date) AS last_event_date
FROM events;
