# Skep runs this once on each Hive, to learn what belongs in its class-data archive.
settings: {hive.exec.dynamic.partition.mode: nonstrict}
setup:
  - sql: |
      CREATE DATABASE shop;
      CREATE TABLE shop.sale (item STRING, price DECIMAL(9,2), sold TIMESTAMP);
      CREATE TABLE shop.item (item STRING, sales BIGINT)
        STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE shop.total (item STRING, price DECIMAL(9,2))
        PARTITIONED BY (day DATE) STORED AS PARQUET;
tests:
  - name: uses what most tests use
    clock: 2024-01-31
    given:
      shop.sale:
        - {item: tea, price: 1.50, sold: 2024-01-31 10:00:00}
      shop.item: |
        item | sales
        tea  | 1
    run:
      sql: |
        WITH ranked AS (
          SELECT *, row_number() OVER (PARTITION BY item ORDER BY sold) AS n FROM shop.sale)
        INSERT OVERWRITE TABLE shop.total PARTITION (day)
        SELECT item, price, to_date(sold) FROM ranked WHERE n = 1;
        MERGE INTO shop.item i
        USING (SELECT item, count(*) AS n FROM shop.sale GROUP BY item) s ON i.item = s.item
        WHEN MATCHED THEN UPDATE SET sales = i.sales + s.n
        WHEN NOT MATCHED THEN INSERT VALUES (s.item, s.n);
    expect:
      - shop.total: [{item: tea, price: 1.50, day: 2024-01-31}]
      - query: SELECT item, max(sales) AS sales FROM shop.item GROUP BY item ORDER BY item
        rows: [{item: tea, sales: 2}]
