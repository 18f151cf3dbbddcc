# Beeline's own commands end with their line.
!run readings/schema.hql
INSERT INTO raw.reading VALUES ('a', 3), ('a', 4);
!run readings/peak.hql
