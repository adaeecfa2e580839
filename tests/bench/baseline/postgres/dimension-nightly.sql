\ir settings.sql
BEGIN;
\ir read-customers.sql

-- The duplicate check.
CREATE UNIQUE INDEX ON staged (customer_id);
ANALYZE staged (customer_id);

-- One pass finds the new, the changed and the gone.
CREATE TEMP TABLE changed AS
SELECT d.surrogate_key, s.*
FROM staged s FULL JOIN (SELECT * FROM dwh.dim_customer WHERE source_system_id = 'crm') d ON d.source_id = s.customer_id
WHERE CASE WHEN s.customer_id IS NULL THEN NOT d.delete_flag
           ELSE d.delete_flag IS NOT FALSE
             OR (d.name, d.email, d.phone, d.street, d.city, d.country, d.segment, d.since, d.credit_limit)
                IS DISTINCT FROM
                (s.name, s.email, s.phone, s.street, s.city, s.country, s.segment, s.since, s.credit_limit) END;
ANALYZE changed (surrogate_key, customer_id);

-- Live rows are those matched and those gone.
INSERT INTO run_log (load_name, clock, read_rows, live_rows, inserted, updated, deleted)
SELECT 'Customers_crm', '2025-03-01 23:00:00', :read, :read - new + gone, new, total - new - gone, gone
FROM (SELECT count(*) AS total, count(*) - count(surrogate_key) AS new, count(*) - count(customer_id) AS gone
      FROM changed) counts
RETURNING process_id, clock \gset

UPDATE dwh.dim_customer_history h SET valid_to = :'clock', is_current = FALSE
FROM changed c WHERE h.surrogate_key = c.surrogate_key AND h.is_current;

WITH updated AS (
    UPDATE dwh.dim_customer d
    SET name = c.name, email = c.email, phone = c.phone, street = c.street, city = c.city, country = c.country,
        segment = c.segment, since = c.since, credit_limit = c.credit_limit, delete_flag = FALSE,
        update_process_ids = update_process_ids || CAST(:process_id AS bigint)
    FROM changed c WHERE d.surrogate_key = c.surrogate_key AND c.customer_id IS NOT NULL RETURNING d.*
), flagged AS (
    UPDATE dwh.dim_customer d
    SET delete_flag = TRUE, update_process_ids = update_process_ids || CAST(:process_id AS bigint)
    FROM changed c WHERE d.surrogate_key = c.surrogate_key AND c.customer_id IS NULL RETURNING d.*
), inserted AS (
    INSERT INTO dwh.dim_customer
    SELECT (SELECT max(surrogate_key) FROM dwh.dim_customer) + row_number() OVER (), customer_id, 'crm', FALSE,
           :process_id, '{}', customer_id, name, email, phone, street, city, country, segment, since, credit_limit
    FROM changed WHERE surrogate_key IS NULL RETURNING *
)
INSERT INTO dwh.dim_customer_history
SELECT (SELECT max(version_key) FROM dwh.dim_customer_history) + row_number() OVER (), surrogate_key, source_id,
       source_system_id, delete_flag, :'clock', '9999-12-31', TRUE, :process_id,
       customer_id, name, email, phone, street, city, country, segment, since, credit_limit
FROM (TABLE updated UNION ALL TABLE flagged UNION ALL TABLE inserted) written;
COMMIT;
