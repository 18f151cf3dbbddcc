SELECT 1 FROM orders o WHERE o.id = id; -- self-comparison
SELECT 1 FROM orders o WHERE o.address.city <> address.city; -- self-comparison
SELECT 1 FROM orders o WHERE EXISTS (SELECT 1 FROM customers WHERE id = o.customer AND code = code); -- self-comparison
SELECT 1 FROM orders a JOIN orders b ON a.id = b.id WHERE a.amount <> a.amount;
SET hivevar:other=code;
SET hivevar:nothing=NULL;
SELECT 1 FROM orders WHERE code = ${other} OR code = ${nothing};

SELECT if(NULL != code, 1, 0) FROM orders; -- null-comparison
SELECT CASE code WHEN NULL THEN 0 ELSE 1 END FROM orders; -- null-comparison
SELECT 1 FROM orders WHERE code NOT IN ('a', NULL); -- null-comparison
SELECT 1 FROM orders WHERE code <=> NULL OR code = 'NULL' OR code IS NULL;
SELECT id FROM nobody;
SELECT 1 FROM orders WHERE code = NULL; -- skep:ignore(null-comparison) on purpose
-- skep:ignore
SELECT 1 FROM orders
WHERE code = NULL;
SELECT 1 FROM orders WHERE code = NULL; -- skep:ignore(no-order) -- null-comparison

SELECT 1 FROM orders WHERE customer NOT IN (SELECT id FROM customers); -- not-in-null
SELECT 1 FROM orders WHERE customer NOT IN (SELECT id FROM customers WHERE id IS NOT NULL);
SELECT 1 FROM orders WHERE customer NOT IN (SELECT coalesce(id, 0) FROM customers);
SELECT 1 FROM orders WHERE customer IN (SELECT id FROM customers);
SELECT 1 FROM orders WHERE day NOT IN (SELECT day FROM places);

SELECT 1 FROM orders o LATERAL VIEW posexplode(array(code)) a AS pos, id LATERAL VIEW posexplode(array(day)) b AS pos, d
WHERE a.pos = b.pos AND o.code = a.id;
