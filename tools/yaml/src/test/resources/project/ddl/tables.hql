USE ${db};
CREATE TABLE orders (status STRING);
