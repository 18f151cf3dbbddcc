CREATE DATABASE stage;
CREATE TABLE stage.event (id STRING, country STRING, amount DECIMAL(9,2), at_time TIMESTAMP, tags ARRAY<STRING>, payload STRING);
CREATE TABLE stage.remote (n INT) STORED BY 'org.example.MissingHandler';
CREATE TABLE stdout (n INT);
