tests:
  - name: sums each item
    setup: {sql: "CREATE TABLE sale (item STRING, n INT)"}
    given:
      sale: [{item: wax, n: 1}, {item: wax, n: 2}]
    run: {sql: "CREATE TABLE total AS SELECT item, sum(n) AS n FROM sale GROUP BY item"}
    expect:
      total: [{item: wax, n: 3}]
  - name: a script's strict mode does not apply to the check
    setup: {sql: "CREATE TABLE p (n INT) PARTITIONED BY (d STRING)"}
    run: {sql: "SET hive.mapred.mode=strict; INSERT INTO p PARTITION (d = 'a') VALUES (1)"}
    expect:
      p: [{n: 1, d: a}]
