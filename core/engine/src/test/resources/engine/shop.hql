-- The tables that differential.hql reads. They hold NULLs, duplicates, keys with no partner,
-- several files, partitions and buckets.
CREATE TABLE customer (id INT, name STRING, region STRING, tags ARRAY<STRING>, info MAP<STRING, INT>);
INSERT INTO customer
SELECT n, concat('Zoë ', n), IF(n % 5 = 0, NULL, elt(n % 3 + 1, 'north', 'south', 'west')),
  split(concat('t', n % 2, ',t', n % 4), ','), map('age', 20 + n, 'visits', n % 3)
FROM (SELECT posexplode(split(space(11), ' ')) AS (n, blank)) numbers;

CREATE TABLE sale (id INT, customer INT, item STRING, amount DECIMAL(7, 2), sold DATE) STORED AS ORC;
INSERT INTO sale
SELECT n, IF(n % 17 = 0, NULL, n % 13 + 2), elt(n % 4 + 1, 'tea', 'jam', 'rye', 'oil'),
  IF(n % 11 = 0, NULL, n * 37 % 101 / 4), date_add('2024-02-27', n % 5)
FROM (SELECT posexplode(split(space(199), ' ')) AS (n, blank)) numbers;
INSERT INTO sale VALUES (200, 2, 'tea', 1.25, '2024-02-29'), (201, 2, 'tea', 1.25, '2024-02-29');

CREATE TABLE item (name STRING, price INT) STORED AS PARQUET;
INSERT INTO item VALUES ('tea', 3), ('jam', 5), ('rye', 8), ('fig', 13), (NULL, 21);

CREATE TABLE daily (id INT, customer INT, amount DECIMAL(7, 2)) PARTITIONED BY (sold DATE) STORED AS ORC;
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO daily PARTITION (sold) SELECT id, customer, amount, sold FROM sale;

CREATE TABLE sorted_sale (id INT, customer INT) CLUSTERED BY (customer) SORTED BY (customer) INTO 2 BUCKETS;
INSERT INTO sorted_sale SELECT id, customer FROM sale;

CREATE TABLE sorted_customer (id INT, name STRING) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS;
INSERT INTO sorted_customer SELECT id, name FROM customer;

CREATE TABLE nothing (id INT);
