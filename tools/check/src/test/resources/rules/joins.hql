SET hive.strict.checks.type.safety=false;
SELECT 1 FROM orders o JOIN customers c; -- join-condition
SELECT 1 FROM orders o, customers c WHERE o.day = 'a'; -- join-condition
SELECT 1 FROM orders o JOIN customers c ON o.id = o.customer; -- join-condition
SELECT 1 FROM orders o JOIN customers c ON o.customer = c.id JOIN swedes s ON o.id = c.id; -- join-condition
SELECT 1 FROM orders o JOIN customers c ON o.id = o.id; -- self-comparison
SELECT 1 FROM orders o, customers c, swedes s WHERE o.customer = s.swede AND c.id = s.swede;
SELECT 1 FROM orders o CROSS JOIN customers c;
SELECT 1 FROM orders o JOIN customers c ON 1 = 1;
SELECT 1 FROM orders o JOIN customers c USING (code);
SELECT 1 FROM orders o, (SELECT max(id) AS id FROM customers) c;
SELECT 1 FROM orders o JOIN (SELECT explode(array(1, 7, 30)) AS days) periods;

SELECT 1 FROM orders o LEFT JOIN customers c ON o.customer = c.id WHERE country IN ('SE', 'NO'); -- outer-join-filter
SELECT 1 FROM orders o RIGHT JOIN customers c ON o.customer = c.id WHERE o.day > 'a' OR upper(o.code) LIKE 'b%'; -- outer-join-filter
SELECT 1 FROM orders o FULL JOIN customers c ON o.customer = c.id WHERE o.day = 'a'; -- outer-join-filter
SELECT 1 FROM orders o LEFT JOIN customers c ON o.customer = c.id WHERE c.id IS NULL AND o.day = 'a';
SELECT 1 FROM orders o LEFT JOIN customers c ON o.customer = c.id WHERE c.city = 'a' OR c.id IS NULL;
SELECT 1 FROM orders o LEFT JOIN customers c ON o.customer = c.id WHERE nvl(c.city, '') <> 'a';
SELECT 1 FROM orders o LEFT JOIN customers c ON o.customer = c.id WHERE c.id IS NOT NULL AND c.city = 'a';

SELECT 1 FROM orders o JOIN codes c ON o.id = c.id; -- bigint-string
SELECT 1 FROM swedes s, codes c WHERE c.name = s.swede; -- bigint-string
SELECT city FROM customers a JOIN codes b USING (id); -- bigint-string
WITH a AS (SELECT get_json_object(code, '$.id') AS id FROM orders) SELECT 1 FROM a JOIN customers c ON a.id = c.id; -- bigint-string
SELECT 1 FROM orders o JOIN codes c ON cast(o.id AS STRING) = c.id WHERE o.customer = '7';
