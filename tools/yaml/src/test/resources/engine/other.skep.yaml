tests:
  - name: adds
    expect: {query: SELECT 2 + 2 AS n, rows: [{n: 4}]}
