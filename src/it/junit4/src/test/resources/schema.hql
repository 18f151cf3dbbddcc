CREATE TABLE reading (site STRING, level INT);
CREATE TABLE peak (site STRING, level INT) STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY');
