MERGE INTO mart.orders o
USING stage.order_change c ON o.order_id = c.order_id
WHEN MATCHED AND c.status = 'cancelled' THEN DELETE
WHEN MATCHED THEN UPDATE SET amount = c.amount, status = c.status
WHEN NOT MATCHED AND c.status <> 'cancelled' THEN
  INSERT VALUES (c.order_id, c.country, c.amount, c.status, to_date(c.changed_at));
