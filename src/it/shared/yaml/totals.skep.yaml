tests:
  - name: sums each item
    setup: {sql: "CREATE TABLE sale (item STRING, n INT)"}
    given:
      sale: [{item: wax, n: 1}, {item: wax, n: 2}]
    run: {sql: "CREATE TABLE total AS SELECT item, sum(n) AS n FROM sale GROUP BY item"}
    expect:
      total: [{item: wax, n: 3}]
