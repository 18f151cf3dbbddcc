CREATE VIEW ${db}.paid AS SELECT * FROM ${db}.orders WHERE status = 'paid';
