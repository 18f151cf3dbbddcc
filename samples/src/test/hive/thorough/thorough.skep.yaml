# yaml-language-server: $schema=../../../../../tools/yaml/src/main/resources/dev/skep/yaml/skep.schema.json
# Tests of the same pipeline that leave no gap in its coverage, and notice each planted mistake.
cwd: ../orders
setup: [../orders/schema.hql]
variables: {day: 2024-02-29}
clock: 2024-03-01 02:00:00

tests:
  - name: staging replaces its table with the day's events that have an order
    given:
      raw.order_event: |
        order_id | amount | day
        001      | 12.5   | 2024-02-29
        002      | NULL   | 2024-02-29
        NULL     | twelve | 2024-02-29
        003      | twelve | 2024-02-28
      stage.order_event:
        - {order_id: 999}
    run: ../orders/stage.hql
    expect:
      stage.order_event:
        - {order_id: 001, amount: 12.50}
        - {order_id: 002, amount: null}

  - name: staging counts each of two equal amounts
    given:
      raw.order_event:
        - {order_id: 001, amount: 5, day: 2024-02-29}
        - {order_id: 002, amount: 5, day: 2024-02-29}
    run: ../orders/stage.hql
    expect:
      stage.order_event: [{order_id: 001}, {order_id: 002}]

  - name: staging stops at one bad amount among good ones
    given:
      raw.order_event:
        - {order_id: 001, amount: 5, day: 2024-02-29}
        - {order_id: 002, amount: twelve, day: 2024-02-29}
    run: ../orders/stage.hql
    expect:
      error: ASSERT_TRUE

  - name: each order keeps one last event, even one that came twice
    given:
      stage.order_event: |
        order_id | status | changed_at
        001      | placed | 2024-02-29 09:00:00
        001      | billed | 2024-02-29 09:00:00
        001      | paid   | 2024-02-29 09:30:00
        002      | placed | 2024-02-29 08:00:00
        002      | placed | 2024-02-29 08:00:00
      stage.order_change:
        - {order_id: 999}
    run: ../orders/deduplicate.hql
    expect:
      stage.order_change:
        - {order_id: 001, status: paid}
        - {order_id: 002, status: placed}

  - name: the merge changes only the orders that have a change
    given:
      mart.orders: |
        order_id | status
        001      | placed
        002      | placed
        005      | placed
      stage.order_change: |
        order_id | status
        001      | paid
        002      | cancelled
        003      | placed
        004      | cancelled
        NULL     | cancelled
    run: ../orders/merge.hql
    expect:
      mart.orders: |
        order_id | status
        001      | paid
        003      | placed
        005      | placed

  - name: daily sales replace yesterday's figures for each country
    given:
      mart.orders: |
        country | amount | status | placed_on
        SE      | 10     | paid   | 2024-02-29
        SE      | 20     | placed | 2024-02-29
        SE      | 30     | placed | 2024-02-29
        NO      | 40     | paid   | 2024-02-29
        SE      | 99     | paid   | 2024-02-28
        SE      | 99     | paid   | NULL
      mart.daily_sales:
        - {country: DK, day: 2024-02-29}
    run: ../orders/daily_sales.hql
    expect:
      table: mart.daily_sales
      tolerance: 0.001
      rows:
        - {country: SE, orders: 3, revenue: 60, paid_share: 0.333, day: 2024-02-29}
        - {country: NO, orders: 1, revenue: 40, paid_share: 1, day: 2024-02-29}

  - name: a night runs all four steps
    given:
      raw.order_event: ../orders/events.csv
    run: ../orders/nightly.hql
    expect:
      mart.daily_sales: [{country: SE, revenue: 40}, {country: NO, revenue: 25}]
