-- The types refuse a value that does not fit. Keys compare by their bytes, which is the fastest order.
\ir settings.sql
BEGIN;
CREATE SCHEMA psa;
CREATE SCHEMA dwh;

-- A load logs its counts before it commits, so these checks are the guards.
CREATE TABLE run_log (
    process_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, load_name text, clock timestamptz,
    read_rows bigint, live_rows bigint, inserted bigint, updated bigint, deleted bigint,
    CONSTRAINT empty_result_would_delete_rows CHECK (read_rows > 0 OR deleted = 0),
    CONSTRAINT would_delete_more_than_half CHECK (deleted < 10 OR 2 * deleted <= live_rows)
);

CREATE TABLE psa.customers (
    customer_id text, name text, email text, phone text, street text, city text, country text, segment text,
    since date, credit_limit numeric(12,2)
);

CREATE TABLE dwh.dim_customer (
    surrogate_key bigint NOT NULL, source_id text COLLATE "C" NOT NULL, source_system_id text, delete_flag boolean,
    insert_process_id bigint, update_process_ids bigint[], LIKE psa.customers
);
CREATE UNIQUE INDEX customer_surrogate_key ON dwh.dim_customer (surrogate_key);
CREATE UNIQUE INDEX customer_key ON dwh.dim_customer (source_id, source_system_id);
INSERT INTO dwh.dim_customer VALUES (
    0, 'Unknown', 'Unknown', FALSE, 0, '{}',
    'Unknown', 'Unknown', 'Unknown', 'Unknown', 'Unknown', 'Unknown', 'Unknown', 'Unknown', NULL, NULL
);

CREATE TABLE dwh.dim_customer_history (
    version_key bigint NOT NULL, surrogate_key bigint, source_id text COLLATE "C", source_system_id text,
    delete_flag boolean, valid_from timestamptz, valid_to timestamptz, is_current boolean, insert_process_id bigint,
    LIKE psa.customers
);
CREATE UNIQUE INDEX customer_version_key ON dwh.dim_customer_history (version_key);
CREATE UNIQUE INDEX customer_version ON dwh.dim_customer_history (surrogate_key, valid_from);

CREATE TABLE dwh.dim_product (
    surrogate_key bigint PRIMARY KEY, source_id text COLLATE "C" NOT NULL, source_system_id text, delete_flag boolean,
    insert_process_id bigint, update_process_ids bigint[],
    product_id text, name text, category text, list_price numeric(12,2)
);
CREATE UNIQUE INDEX product_key ON dwh.dim_product (source_id, source_system_id);
INSERT INTO dwh.dim_product VALUES (0, 'Unknown', 'Unknown', FALSE, 0, '{}', 'Unknown', 'Unknown', 'Unknown', NULL);

CREATE TABLE dwh.fact_sales (
    surrogate_key bigint NOT NULL, source_id text COLLATE "C" NOT NULL, source_system_id text,
    snapshot_date date NOT NULL, insert_process_id bigint, update_process_ids bigint[],
    order_id bigint, line bigint, customer_sk bigint, product_sk bigint, quantity bigint, amount numeric(12,2)
);
CREATE UNIQUE INDEX sales_surrogate_key ON dwh.fact_sales (surrogate_key);
CREATE UNIQUE INDEX sales_key ON dwh.fact_sales (snapshot_date, source_id, source_system_id);

-- Sales whose customer is not known yet, kept so that a later run can repair them.
CREATE TABLE orphan_sales (fact_key bigint PRIMARY KEY, customer_id text COLLATE "C");
COMMIT;
