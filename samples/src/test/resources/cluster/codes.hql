ADD JAR hdfs:///lib/site-udfs-2.1.jar;
CREATE TEMPORARY FUNCTION initials AS 'dev.skep.samples.Initials';

CREATE EXTERNAL TABLE site (name STRING) LOCATION 's3a://landing/sites';
CREATE EXTERNAL TABLE code (code STRING) LOCATION 'hdfs://prod/mart/codes';
INSERT OVERWRITE TABLE code SELECT initials(name) FROM site;
