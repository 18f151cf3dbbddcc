CREATE TABLE orders (id BIGINT, customer BIGINT, code STRING, amount DOUBLE, at_time STRING, address STRUCT<city: STRING>)
  PARTITIONED BY (day STRING);
CREATE TABLE customers (id BIGINT, code STRING, country STRING, city STRING);
CREATE TABLE codes (id STRING, name VARCHAR(20));
CREATE TABLE places (country STRING, city STRING) PARTITIONED BY (day STRING);
CREATE TABLE shifted (city STRING, country STRING, code STRING);
CREATE VIEW swedes AS SELECT id AS swede, city FROM customers WHERE country = 'SE';
CREATE VIEW nobody AS SELECT id FROM customers WHERE city = NULL; -- null-comparison
