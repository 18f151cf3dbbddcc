-- Sums up yesterday's orders.
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE mart.daily_sales PARTITION (day)
SELECT country, count(*), sum(amount), avg(if(status = 'paid', 1, 0)), placed_on
FROM mart.orders
WHERE placed_on = date_sub(current_date, 1)
GROUP BY country, placed_on;
