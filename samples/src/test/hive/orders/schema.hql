CREATE DATABASE raw;
CREATE TABLE raw.order_event (
  order_id STRING, country STRING, amount STRING, status STRING, changed_at STRING)
PARTITIONED BY (day STRING);

CREATE DATABASE stage;
CREATE TABLE stage.order_event (
  order_id STRING, country STRING, amount DECIMAL(9,2), status STRING, changed_at TIMESTAMP);
CREATE TABLE stage.order_change LIKE stage.order_event;

CREATE DATABASE mart;
CREATE TABLE mart.orders (
  order_id STRING, country STRING, amount DECIMAL(9,2), status STRING, placed_on DATE)
STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE mart.daily_sales (country STRING, orders BIGINT, revenue DECIMAL(12,2), paid_share DOUBLE)
PARTITIONED BY (day DATE) STORED AS PARQUET;
