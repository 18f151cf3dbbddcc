SELECT ${n} + 1 AS n;
