-- Not timed: it only prepares the fact's look-up.
\ir settings.sql
BEGIN;
CREATE TEMP TABLE staged (product_id text, name text, category text, list_price numeric(12,2));
\copy staged FROM 'data/products.csv' (FORMAT csv, HEADER)

INSERT INTO run_log VALUES (DEFAULT, 'Products_erp', '2025-02-28 23:00:00', :ROW_COUNT, 0, :ROW_COUNT, 0, 0)
RETURNING process_id \gset

INSERT INTO dwh.dim_product SELECT row_number() OVER (), product_id, 'erp', FALSE, :process_id, '{}', * FROM staged;
COMMIT;
