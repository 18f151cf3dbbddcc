SELECT date_format(day, 'YYYY') FROM orders; -- date-pattern
SELECT from_unixtime(id, 'yyyy-mm-dd') FROM orders; -- date-pattern
SELECT unix_timestamp(at_time, 'yyyyMMDD') FROM orders; -- date-pattern
SELECT from_unixtime(id, 'yyyy-MM-dd hh:mm:ss') FROM orders; -- date-pattern
SELECT from_unixtime(id, 'yyyy-MM-dd HH:MM:SS') FROM orders; -- date-pattern
SELECT date_format(day, 'YYYY-ww'), date_format(day, 'yyyy-DDD'), date_format(day, 'hh:mm a') FROM orders;
SELECT date_format(day, 'mm'), date_format(day, "yyyy-MM-dd'T'HH:mm:ss.SSS"), date_format(day, "HH'h'mm dd/MM") FROM orders;
SELECT concat(date_format(day, 'YYYY'), weekofyear(day)) FROM orders;
