-- Unlike TRUNCATE, DELETE never shows a reader an empty table. The file needs no staging.
\ir settings.sql
BEGIN;
LOCK psa.customers IN SHARE ROW EXCLUSIVE MODE;
DELETE FROM psa.customers;
\set old :ROW_COUNT
\copy psa.customers FROM 'data/customers.csv' (FORMAT csv, HEADER)
\set new :ROW_COUNT

INSERT INTO run_log
VALUES (DEFAULT, 'Customers_persist', '2025-03-01 23:00:00', :new, :old, :new, 0, greatest(:old - :new, 0));
COMMIT;
