-- An amount that is no number stops the pipeline.
SELECT assert_true(count(amount) = count(CAST(amount AS DECIMAL(9,2))))
FROM raw.order_event
WHERE day = '${hivevar:day}' AND order_id IS NOT NULL;

-- Cleans and types one day's events.
INSERT OVERWRITE TABLE stage.order_event
SELECT order_id, upper(trim(country)), CAST(amount AS DECIMAL(9,2)), lower(status),
       CAST(changed_at AS TIMESTAMP)
FROM raw.order_event
WHERE day = '${hivevar:day}' AND order_id IS NOT NULL;
