hive: "3.1"
tests:
  - name: a day past the end of the month rolls over
    expect:
      query: SELECT cast('2020-02-30' AS DATE) AS d
      rows: [{d: 2020-03-01}]
