\ir settings.sql
BEGIN;
\ir read-sales.sql
\copy staged FROM 'data/sales.csv' (FORMAT csv, HEADER) WHERE order_date BETWEEN '2025-02-26' AND '2025-03-01'
ANALYZE staged (customer_id, product_id);

-- A few thousand look-ups are quicker by the index than by hashing the whole dimension.
SET random_page_cost = 1.1;

CREATE TEMP TABLE marked AS
SELECT CASE WHEN f.surrogate_key IS NULL THEN (SELECT max(surrogate_key) FROM dwh.fact_sales) + row_number() OVER ()
            ELSE f.surrogate_key END AS surrogate_key,
       f.surrogate_key IS NULL AS is_new, s.source_id IS NULL AS is_gone, s.*,
       (f.customer_sk, f.product_sk, f.quantity, f.amount)
       IS DISTINCT FROM (s.customer_sk, s.product_sk, s.quantity, s.amount) AS differs
FROM sales_source s
FULL JOIN (SELECT * FROM dwh.fact_sales
           WHERE snapshot_date BETWEEN '2025-02-26' AND '2025-03-01' AND source_system_id = 'erp') f
       ON f.snapshot_date = s.order_date AND f.source_id = s.source_id;
CREATE UNIQUE INDEX ON marked (source_id, order_date);

INSERT INTO run_log (load_name, clock, read_rows, live_rows, inserted, updated, deleted)
SELECT 'Sales_erp', '2025-03-01 23:00:00', count(source_id), count(*) FILTER (WHERE NOT is_new),
       count(*) FILTER (WHERE is_new), count(*) FILTER (WHERE differs AND NOT is_new AND NOT is_gone),
       count(*) FILTER (WHERE is_gone)
FROM marked RETURNING process_id \gset

DELETE FROM dwh.fact_sales WHERE surrogate_key = ANY (ARRAY(SELECT surrogate_key FROM marked WHERE is_gone));

UPDATE dwh.fact_sales f
SET customer_sk = m.customer_sk, product_sk = m.product_sk, quantity = m.quantity, amount = m.amount,
    update_process_ids = update_process_ids || CAST(:process_id AS bigint)
FROM marked m WHERE f.surrogate_key = m.surrogate_key AND differs AND NOT is_new AND NOT is_gone;

INSERT INTO dwh.fact_sales
SELECT surrogate_key, source_id, 'erp', order_date, :process_id, '{}',
       order_id, line, customer_sk, product_sk, quantity, amount
FROM marked WHERE is_new;

-- Note the window's orphans afresh, then repair the older ones whose customer has arrived.
DELETE FROM orphan_sales WHERE fact_key IN (SELECT surrogate_key FROM marked);
INSERT INTO orphan_sales SELECT surrogate_key, customer_id FROM marked WHERE customer_sk = 0 AND customer_id IS NOT NULL;

WITH repaired AS (
    DELETE FROM orphan_sales o USING dwh.dim_customer c WHERE c.source_id = o.customer_id AND c.source_system_id = 'crm'
    RETURNING o.fact_key, c.surrogate_key
)
UPDATE dwh.fact_sales f
SET customer_sk = r.surrogate_key, update_process_ids = update_process_ids || CAST(:process_id AS bigint)
FROM repaired r WHERE f.surrogate_key = r.fact_key;
COMMIT;
