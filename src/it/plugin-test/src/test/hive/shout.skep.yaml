setup:
  sql: CREATE TEMPORARY FUNCTION shout AS 'example.Shout'
tests:
  - name: shouts
    expect:
      query: SELECT shout('tea') AS word
      rows: [{word: TEA!}]
