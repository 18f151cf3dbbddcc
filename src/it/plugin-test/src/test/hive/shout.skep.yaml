setup:
  sql: CREATE TEMPORARY FUNCTION shout AS 'example.Shout'
tests:
  - name: shouts
    expect:
      query: SELECT shout('${hiveconf:drink}') AS word, substr(version(), 1, 3) AS hive
      rows: [{word: TEA!, hive: "3.1"}]
