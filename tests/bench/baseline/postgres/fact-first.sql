-- The fact is empty, so there is nothing to compare. Building the unique index afterwards is the grain check.
\ir settings.sql
BEGIN;
\ir read-sales.sql
\copy staged FROM 'data/sales.csv' (FORMAT csv, HEADER) WHERE order_date BETWEEN '2023-03-02' AND '2025-02-28'

INSERT INTO run_log VALUES (DEFAULT, 'Sales_erp', '2025-02-28 23:00:00', :ROW_COUNT, 0, :ROW_COUNT, 0, 0)
RETURNING process_id \gset
ANALYZE staged (customer_id, product_id);

DROP INDEX dwh.sales_surrogate_key, dwh.sales_key;
WITH numbered AS (SELECT row_number() OVER () AS surrogate_key, * FROM sales_source),
     orphans AS (INSERT INTO orphan_sales
                 SELECT surrogate_key, customer_id FROM numbered WHERE customer_sk = 0 AND customer_id IS NOT NULL)
INSERT INTO dwh.fact_sales
SELECT surrogate_key, source_id, 'erp', order_date, :process_id, '{}',
       order_id, line, customer_sk, product_sk, quantity, amount
FROM numbered;
CREATE UNIQUE INDEX sales_surrogate_key ON dwh.fact_sales (surrogate_key);
CREATE UNIQUE INDEX sales_key ON dwh.fact_sales (snapshot_date, source_id, source_system_id);
COMMIT;

ANALYZE dwh.fact_sales (surrogate_key, snapshot_date, source_id, source_system_id);
