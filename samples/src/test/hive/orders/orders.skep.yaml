# yaml-language-server: $schema=../../../../../tools/yaml/src/main/resources/dev/skep/yaml/skep.schema.json
setup: [schema.hql]
variables: {day: 2024-02-29}
clock: 2024-03-01 02:00:00

tests:
  - name: staging cleans one day's events
    given:
      raw.order_event:
        - {order_id: 007, country: no, amount: 12.5, status: PAID, day: 2024-02-29}
        - {order_id: 008, country: se, amount: 3, status: PAID, day: 2024-02-28}
        - {country: se, day: 2024-02-29}
    run: stage.hql
    expect:
      stage.order_event:
        - {order_id: 007, country: NO, amount: 12.50, status: paid}

  - name: staging stops at an amount that is no number
    given:
      raw.order_event:
        - {order_id: 001, amount: twelve, day: 2024-02-29}
    run: stage.hql
    expect:
      error: ASSERT_TRUE

  - name: the last event of an order wins
    given:
      stage.order_event: |
        order_id | status | changed_at
        001      | placed | 2024-02-29 09:00:00
        001      | paid   | 2024-02-29 09:30:00
    run: deduplicate.hql
    expect:
      - cte: ranked
        rows:
          - {status: paid, recency: 1}
          - {status: placed, recency: 2}
      - table: stage.order_change
        rows:
          - {order_id: 001, status: paid}

  - name: the merge updates, deletes and inserts
    given:
      mart.orders: |
        order_id | status | placed_on
        001      | placed | 2024-02-27
        002      | placed | 2024-02-27
      stage.order_change: |
        order_id | status    | changed_at
        001      | paid      | 2024-02-29 09:00:00
        002      | cancelled | 2024-02-29 10:00:00
        003      | placed    | 2024-02-29 11:00:00
    run: merge.hql
    expect:
      mart.orders: |
        order_id | status | placed_on
        001      | paid   | 2024-02-27
        003      | placed | 2024-02-29

  - name: daily sales count only yesterday
    given:
      mart.orders:
        - {country: SE, amount: 10, status: paid, placed_on: 2024-02-29}
        - {country: SE, amount: 20, status: placed, placed_on: 2024-02-29}
        - {country: SE, amount: 30, status: placed, placed_on: 2024-02-29}
        - {country: SE, amount: 99, status: paid, placed_on: 2024-02-28}
    run: daily_sales.hql
    expect:
      table: mart.daily_sales
      tolerance: 0.001
      rows:
        - {day: 2024-02-29, orders: 3, revenue: 60, paid_share: 0.333}

  - name: a whole night
    given:
      raw.order_event: events.csv
    run: nightly.hql
    expect:
      query: SELECT country, revenue FROM mart.daily_sales ORDER BY revenue DESC
      ordered: true
      rows:
        - {country: SE, revenue: 40}
        - {country: NO, revenue: 25}
