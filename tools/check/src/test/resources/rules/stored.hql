SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO places PARTITION (day = 'a') SELECT city, country FROM customers; -- column-order
INSERT INTO places PARTITION (day) SELECT code AS day, country, city FROM customers; -- column-order
INSERT INTO shifted SELECT * FROM (SELECT code, city, country FROM customers) c; -- column-order
INSERT INTO shifted (country, city) SELECT city, country FROM customers; -- column-order
FROM customers INSERT INTO shifted SELECT city, country, code
  INSERT INTO places PARTITION (day = 'a') SELECT city, country; -- column-order
INSERT INTO shifted (country, city) SELECT country, city FROM customers;
INSERT INTO shifted SELECT city, city, code FROM customers;
INSERT INTO shifted SELECT city, country, code FROM customers UNION ALL SELECT country, city, code FROM customers;
INSERT INTO shifted VALUES ('a', 'b', 'c');

CREATE TABLE a AS SELECT id FROM orders LIMIT 5; -- no-order
INSERT OVERWRITE DIRECTORY 'hdfs:///out' SELECT * FROM (SELECT row_number() OVER (PARTITION BY id) AS n FROM orders) o WHERE n = 1; -- no-order
CREATE TABLE b AS SELECT first_value(code) OVER w AS code FROM orders WINDOW w AS (PARTITION BY id); -- no-order
CREATE TABLE c AS SELECT first_value(code) OVER w AS code FROM orders WINDOW w AS (PARTITION BY id ORDER BY day);
CREATE TABLE d AS SELECT id FROM orders ORDER BY id LIMIT 5;
CREATE TABLE e AS SELECT id FROM orders LIMIT 0;
CREATE TABLE f AS SELECT count(*) AS n FROM orders LIMIT 1;
CREATE TABLE g AS SELECT 'a' AS letter FROM orders LIMIT 1;
SELECT id, row_number() OVER () FROM orders LIMIT 5;
