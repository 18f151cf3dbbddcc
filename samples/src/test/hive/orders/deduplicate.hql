-- Keeps the last event of each order.
WITH ranked AS (
  SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY changed_at DESC) AS recency
  FROM stage.order_event)
INSERT OVERWRITE TABLE stage.order_change
SELECT order_id, country, amount, status, changed_at FROM ranked WHERE recency = 1;
