-- Each load fills `staged` with its window's rows.
LOCK dwh.fact_sales IN SHARE ROW EXCLUSIVE MODE;
CREATE TEMP TABLE staged (
    order_id bigint NOT NULL, line bigint NOT NULL, order_date date NOT NULL, customer_id text COLLATE "C",
    product_id text COLLATE "C", quantity bigint, amount numeric(12,2)
);

CREATE TEMP VIEW sales_source AS
SELECT (order_id || '|' || line) COLLATE "C" AS source_id, order_date, order_id, line, s.customer_id,
       coalesce(c.surrogate_key, 0) AS customer_sk, coalesce(p.surrogate_key, 0) AS product_sk, quantity, amount
FROM staged s
LEFT JOIN dwh.dim_customer c ON c.source_id = s.customer_id AND c.source_system_id = 'crm'
LEFT JOIN dwh.dim_product p ON p.source_id = s.product_id AND p.source_system_id = 'erp';
