SELECT *, coalesce(own_currency, first(own_currency, true) OVER (
  PARTITION BY order_number ORDER BY line_number, item ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
)) AS currency
FROM folded
UNION ALL --@ periodic
SELECT * FROM {{prefix}}lines AS kept --@ periodic
LEFT ANTI JOIN {{prefix}}due_orders AS due ON kept.order_number <=> due.order_number --@ periodic
;
