SET steps=${hiveconf:steps} script;
CREATE EXTERNAL TABLE word (w STRING) LOCATION '${hiveconf:words}';
