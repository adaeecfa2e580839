LOCK dwh.dim_customer IN SHARE ROW EXCLUSIVE MODE;
CREATE TEMP TABLE staged (
    customer_id text COLLATE "C" NOT NULL, name text, email text, phone text, street text, city text, country text,
    segment text, since date, credit_limit numeric(12,2)
);
\copy staged FROM 'data/customers.csv' (FORMAT csv, HEADER)
\set read :ROW_COUNT
