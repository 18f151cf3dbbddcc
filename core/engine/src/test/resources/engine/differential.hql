-- Each statement must give the same rows on every path; in the same order, if it ends in ORDER BY.
-- One that follows a comment of the form "fails: TEXT" must fail, with TEXT in its message.

-- Joins as Hive plans them by default, which for small tables is in the mapper.
SELECT s.id, c.name FROM sale s JOIN customer c ON s.customer = c.id;
SELECT s.id, c.name FROM sale s LEFT JOIN customer c ON s.customer = c.id AND c.region = 'north';
SELECT s.id, i.name FROM sale s RIGHT JOIN item i ON s.item = i.name;
SELECT s.id, c.id FROM sale s FULL JOIN customer c ON s.customer = c.id;
SELECT id FROM customer c LEFT SEMI JOIN sale s ON s.customer = c.id;
SELECT c.id, i.name FROM customer c CROSS JOIN item i;
SELECT a.id, b.id FROM customer a JOIN customer b ON a.region <=> b.region;
SELECT a.name, b.name FROM item a JOIN item b ON a.price < b.price;
SELECT c.region, sum(i.price) FROM sale s JOIN customer c ON s.customer = c.id JOIN item i ON s.item = i.name GROUP BY c.region;
SELECT c.id, n.id FROM customer c LEFT JOIN nothing n ON c.id = n.id;
SELECT d.id FROM daily d JOIN (SELECT sold FROM sale WHERE id = 7) s ON d.sold = s.sold;

-- Subqueries.
SELECT id FROM customer WHERE id NOT IN (SELECT customer FROM sale WHERE customer IS NOT NULL);
SELECT id FROM customer c WHERE NOT EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id AND s.amount > 24);
SELECT name, price - (SELECT min(price) FROM item) FROM item;
WITH Big AS (SELECT * FROM sale WHERE amount > 20) SELECT a.id, b.id FROM big a JOIN BIG b ON a.id + 3 = b.id;

-- Joins in the reducer, and on buckets.
SET hive.auto.convert.join=false;
SELECT s.id, c.name FROM sale s JOIN customer c ON s.customer = c.id;
SELECT s.id, i.price FROM item i LEFT JOIN sale s ON s.item = i.name AND s.amount > i.price;
SELECT a.id, b.id, c.id FROM customer a FULL JOIN customer b ON a.id = b.id + 3 FULL JOIN sale c ON a.id = c.id;
SELECT c.id FROM customer c LEFT JOIN sale s ON s.customer = c.id WHERE s.customer IS NULL;
SELECT c.id, i.name FROM customer c, item i WHERE c.id > i.price;
SELECT d.id FROM daily d JOIN (SELECT sold FROM sale WHERE id = 8) s ON d.sold = s.sold;
SELECT s.id, c.name FROM sorted_sale s JOIN sorted_customer c ON s.customer = c.id;
SET hive.auto.convert.join=true;
SET hive.optimize.bucketmapjoin=true;
SELECT s.id, c.name FROM sorted_sale s LEFT JOIN sorted_customer c ON s.customer = c.id;
SET hive.optimize.bucketmapjoin=false;

-- Aggregates and grouping sets.
SELECT count(*), count(amount), sum(amount), avg(amount), min(sold), max(item) FROM sale WHERE id >= 0;
SELECT count(*), sum(id) FROM nothing WHERE id > 0;
SELECT item, count(DISTINCT customer), count(DISTINCT sold) FROM sale GROUP BY item;
SELECT DISTINCT region FROM customer;
SELECT customer, sum(amount) FROM sale GROUP BY customer HAVING count(*) > 14;
SELECT item, sort_array(collect_set(customer)), percentile(id, 0.5), round(stddev_pop(id), 6) FROM sale GROUP BY item;
SELECT item, sold, sum(amount), grouping__id FROM sale GROUP BY item, sold WITH ROLLUP;
SELECT region, id % 2, count(*), grouping(region) FROM customer GROUP BY CUBE (region, id % 2);
SELECT item, customer, max(amount) FROM sale GROUP BY item, customer GROUPING SETS ((item), (customer), ());
SELECT sold, count(*) FROM daily WHERE sold > '2024-02-28' AND id > 0 GROUP BY sold;

-- Windows.
SELECT id, row_number() OVER (PARTITION BY item ORDER BY amount DESC, id) FROM sale;
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w FROM sale WINDOW w AS (PARTITION BY customer ORDER BY sold);
SELECT id, lag(amount) OVER w, lead(amount, 2) OVER w FROM sale WINDOW w AS (PARTITION BY item ORDER BY id);
SELECT id, sum(amount) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING) FROM sale;
SELECT id, count(*) OVER (PARTITION BY item ORDER BY id RANGE BETWEEN 10 PRECEDING AND CURRENT ROW) FROM sale;
SELECT id, ntile(3) OVER (ORDER BY id), first_value(name) OVER (PARTITION BY region ORDER BY id) FROM customer;
SELECT item, id FROM sale QUALIFY row_number() OVER (PARTITION BY item ORDER BY id DESC) <= 2;

-- Order and limits.
SELECT id, amount FROM sale ORDER BY amount DESC NULLS FIRST, id;
SELECT id, region FROM customer ORDER BY region, id DESC LIMIT 3, 5;
SELECT item, sum(amount) AS total FROM sale GROUP BY item ORDER BY total DESC LIMIT 2;
SELECT id FROM sorted_sale TABLESAMPLE (BUCKET 1 OUT OF 2 ON customer) ORDER BY id;

-- Set operations.
SELECT name FROM item UNION ALL SELECT item FROM sale UNION ALL SELECT 'salt';
SELECT name FROM item UNION SELECT region FROM customer;
SELECT item, count(*) FROM sale GROUP BY item UNION ALL SELECT name, price FROM item;
SELECT name FROM item EXCEPT SELECT item FROM sale;
SELECT customer FROM sale INTERSECT ALL SELECT id % 4 FROM customer;

-- Table functions, scripts and nested values.
SELECT id, tag FROM customer LATERAL VIEW explode(tags) t AS tag;
SELECT k, sum(v) FROM customer LATERAL VIEW explode(info) t AS k, v GROUP BY k;
SELECT id, x FROM customer LATERAL VIEW OUTER explode(IF(id < 3, tags, NULL)) t AS x;
SELECT id, p, a, b FROM customer LATERAL VIEW posexplode(tags) t AS p, tag LATERAL VIEW inline(array(struct(tag, id))) u AS a, b;
SELECT stack(2, id + 1, upper(name), -id, upper(region)) FROM customer;
SELECT j.a, count(*) FROM item LATERAL VIEW json_tuple(concat('{"a":', price % 2, '}'), 'a') j AS a GROUP BY j.a;
SELECT TRANSFORM (id, region) USING 'cat' AS (id INT, region STRING) FROM customer;
FROM (SELECT item, id FROM sale CLUSTER BY item) s REDUCE item, id USING 'cat' AS item, id;
SELECT id, tags, info, named_struct('n', name, 'at', timestamp '2024-03-31 02:30:00.5') FROM customer ORDER BY id;

-- Several reducers.
SET mapreduce.job.reduces=3;
SELECT customer, count(*), sum(amount) FROM sale GROUP BY customer;
SELECT s.id, c.id FROM sale s FULL JOIN customer c ON s.customer = c.id;
SELECT id, max(amount) OVER (PARTITION BY customer) FROM sale;
SELECT id, item FROM sale DISTRIBUTE BY item SORT BY id;
SELECT customer, count(DISTINCT item) AS n FROM sale GROUP BY customer ORDER BY n, customer;
CREATE TABLE spread AS SELECT customer, count(*) AS n FROM sale GROUP BY customer;
SELECT * FROM spread;
SET mapreduce.job.reduces=-1;

-- Other plans for the same work.
SET hive.vectorized.execution.enabled=false;
SELECT item, sum(amount * price) FROM sale JOIN item ON item = name GROUP BY item;
SET hive.vectorized.execution.enabled=true;
SET hive.groupby.skewindata=true;
SET hive.exec.compress.intermediate=true;
SET mapreduce.map.output.compress=true;
SELECT item, count(DISTINCT customer) FROM sale GROUP BY item;
SET hive.groupby.skewindata=false;
SET hive.exec.compress.intermediate=false;
SET mapreduce.map.output.compress=false;

-- Writes. Statistics that are gathered as they run answer the counts.
CREATE TABLE cheap (id INT) STORED AS SEQUENCEFILE;
CREATE TABLE per_item (n BIGINT) PARTITIONED BY (item STRING) STORED AS AVRO;
FROM sale
  INSERT OVERWRITE TABLE cheap SELECT id WHERE amount < 3
  INSERT INTO per_item PARTITION (item) SELECT count(*), item GROUP BY item;
SELECT * FROM cheap;
SELECT * FROM per_item;
SHOW PARTITIONS per_item;
INSERT INTO cheap SELECT id FROM customer UNION ALL SELECT max(price) FROM item;
SELECT count(*), max(id) FROM cheap;
SELECT sum(id) FROM cheap;
INSERT OVERWRITE TABLE cheap SELECT id + 1 FROM cheap WHERE id > 100;
SELECT * FROM cheap;
INSERT OVERWRITE TABLE per_item PARTITION (item = 'tea') SELECT id FROM nothing;
SELECT * FROM per_item;
INSERT OVERWRITE DIRECTORY 'hdfs:///export' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT name, price FROM item;
CREATE EXTERNAL TABLE exported (line STRING) LOCATION 'hdfs:///export';
SELECT * FROM exported;

-- Transactional tables.
CREATE TABLE stock (name STRING, n INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO stock SELECT name, price FROM item;
UPDATE stock SET n = n * 10 WHERE n > 4;
DELETE FROM stock WHERE name IS NULL;
SELECT * FROM stock;
MERGE INTO stock USING (SELECT item, count(*) AS n FROM sale GROUP BY item) s ON stock.name = s.item
  WHEN MATCHED AND s.item = 'jam' THEN DELETE
  WHEN MATCHED THEN UPDATE SET n = stock.n - s.n
  WHEN NOT MATCHED THEN INSERT VALUES (s.item, s.n);
SELECT * FROM stock;
SELECT s.name, s.n + i.price FROM stock s JOIN item i ON s.name = i.name;
-- fails: Cardinality Violation
MERGE INTO stock USING sale ON stock.name = sale.item WHEN MATCHED THEN UPDATE SET n = sale.id;
SELECT sum(n) FROM stock;
CREATE TABLE ledger (id INT, n INT) PARTITIONED BY (odd INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO ledger SELECT id, 0, id % 2 FROM customer;
UPDATE ledger SET n = id WHERE id IN (SELECT price FROM item);
SELECT * FROM ledger;
CREATE TABLE journal (id INT) TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO journal SELECT id FROM customer UNION ALL SELECT price FROM item;
SELECT * FROM journal;

-- Tasks that fail, and write nothing.
-- fails: ASSERT_TRUE(): assertion failed
INSERT INTO cheap SELECT id FROM sale WHERE assert_true(id < 150) IS NULL;
-- fails: ASSERT_TRUE(): assertion failed
INSERT OVERWRITE TABLE cheap SELECT count(*) FROM sale GROUP BY item HAVING assert_true(count(*) < 51) IS NULL;
SELECT * FROM cheap;
-- fails: PatternSyntaxException
SELECT max(regexp_replace(name, concat('(', price), '')) FROM item;
-- fails: ASSERT_TRUE(): assertion failed
SELECT s.id FROM sale s JOIN item i ON s.item = i.name WHERE assert_true(i.price < 8) IS NULL;
-- fails: more than one row
SELECT id FROM customer WHERE id = (SELECT price FROM item);
-- fails: [Error 20003]
SELECT TRANSFORM (id) USING 'sh -c "cat; exit 3"' AS id FROM customer;
CREATE TABLE required (id INT NOT NULL);
-- fails: NOT NULL constraint violated
INSERT INTO required SELECT customer FROM sale;
SELECT * FROM required;
SELECT item, count(*) FROM sale GROUP BY item;
