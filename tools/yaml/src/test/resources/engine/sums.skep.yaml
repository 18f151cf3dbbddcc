run: {sql: SELECT 1 + 1 AS n}
tests:
  - name: adds
    expect: {rows: [{n: 2}]}
  - name: expects too much
    expect: {rows: [{n: 3}]}
