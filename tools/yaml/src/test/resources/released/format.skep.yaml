# The first release passes these tests. Do not edit them: they stand for the files that users have.
setup: [schema.hql]
mock: stage.remote
variables: {day: 2024-02-29, n: 1}
settings: {mine: of the file}
clock: 2024-03-01 02:00:00
given:
  stage.remote: [{n: 1}]

tests:
  - name: a value is read by its column's type
    given:
      stage.event:
        - &first {id: 007, country: no, amount: 12.5, payload: {a: 7, b: "7"}}
        - {<<: *first, id: "null", country: ~, payload: "${day}"}
    run: {sql: "SELECT id, upper(country) AS country, amount, payload FROM stage.event"}
    expect:
      rows:
        - {id: 007, country: NO, amount: 12.50, payload: '{"a":7,"b":"7"}'}
        - {id: "null", amount: 12.5, payload: 2024-02-29}

  - name: a test adds to its file, or wins over it
    variables: {n: 2}
    settings: {mine: of the test}
    clock: 2024-03-02
    setup: {sql: INSERT INTO stdout VALUES (5)}
    given:
      stage.remote: [{n: 2}]
    run: [{sql: USE stage}, {sql: "SELECT ${n} AS n, '${hiveconf:mine}' AS mine, current_date AS today"}]
    expect:
      - rows: [{n: 2, mine: of the test, today: 2024-03-02}]
      - {remote: [{n: 1}, {n: 2}], event: []}

  - name: checks take an order, a tolerance and a CTE
    given:
      stage.event: |
        id  | amount | tags
        001 | 1      | ["a","b"]
        002 | 2      | NULL
    run:
      sql: |
        WITH thirds AS (SELECT id, amount / 3 AS third FROM stage.event)
        SELECT id FROM thirds ORDER BY id DESC;
    expect:
      - {rows: [{id: 002}, {id: 001}], ordered: true}
      - {cte: thirds, tolerance: 0.01, rows: [{third: 0.33}, {third: 0.67}]}
      - {table: stage.event, anyOrderIn: tags, rows: [{tags: [b, a]}, {tags: null}]}
      - stdout: []

  - name: rows and files come from fixture files
    files: {"hdfs:///landing/events.csv": events.csv}
    given:
      stage.event: {file: events.csv, delimiter: ";", nullText: "-", datePattern: dd/MM/yyyy}
    run: {sql: "CREATE EXTERNAL TABLE landed (line STRING) LOCATION 'hdfs:///landing'"}
    expect:
      - stage.event: [{id: 1, at_time: 2024-02-29 00:00:00}, {at_time: 2024-03-01 00:00:00}]
      - {query: SELECT count(*) AS n FROM landed, rows: [{n: 3}]}

  - name: imports start in cwd
    emulator: BEELINE
    cwd: lib
    run: {sql: "!run next.hql"}
    expect: {rows: [{n: 2}]}

  - name: an error is expected
    run: {sql: SELECT assert_true(n > 1) FROM stage.remote}
    expect:
      error: ASSERT_TRUE

  - name: a script is a template
    template: airflow
    variables:
      ds: 2024-03-01
      params: {db: stage, kinds: [view, click]}
    given:
      stage.event: [{id: view, at_time: 2024-02-29 09:00:00}, {id: click, at_time: 2024-02-28 09:00:00}]
    run: counts.hql
    expect: {rows: [{n: 1, views: 1, clicks: 0}]}
