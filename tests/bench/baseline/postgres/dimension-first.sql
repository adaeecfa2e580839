-- The dimension is empty, so there is nothing to compare. Building the indexes afterwards is the duplicate check.
\ir settings.sql
BEGIN;
\ir read-customers.sql

INSERT INTO run_log VALUES (DEFAULT, 'Customers_crm', '2025-02-28 23:00:00', :read, 0, :read, 0, 0)
RETURNING process_id \gset

DROP INDEX dwh.customer_surrogate_key, dwh.customer_key, dwh.customer_version_key, dwh.customer_version;
INSERT INTO dwh.dim_customer
SELECT row_number() OVER (), customer_id, 'crm', FALSE, :process_id, '{}', * FROM staged;

INSERT INTO dwh.dim_customer_history
SELECT surrogate_key, surrogate_key, source_id, source_system_id, FALSE, '1900-01-01', '9999-12-31', TRUE,
       insert_process_id, customer_id, name, email, phone, street, city, country, segment, since, credit_limit
FROM dwh.dim_customer WHERE source_system_id = 'crm';

CREATE UNIQUE INDEX customer_surrogate_key ON dwh.dim_customer (surrogate_key);
CREATE UNIQUE INDEX customer_key ON dwh.dim_customer (source_id, source_system_id);
CREATE UNIQUE INDEX customer_version_key ON dwh.dim_customer_history (version_key);
CREATE UNIQUE INDEX customer_version ON dwh.dim_customer_history (surrogate_key, valid_from);
COMMIT;

-- The loads that follow tonight must not be planned for an empty table.
ANALYZE dwh.dim_customer (surrogate_key, source_id, source_system_id);
ANALYZE dwh.dim_customer_history (surrogate_key, valid_from);
