SELECT
    l.order_id,
    l.line,
    o.order_date,
    o.customer_id,
    o.store_id,
    l.product_id,
    l.quantity,
    l.quantity * l.unit_price - l.discount AS amount
FROM STG.OrderLines l
JOIN STG.Orders o ON o.id = l.order_id
WHERE o.status <> 'cancelled'
