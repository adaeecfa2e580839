SELECT
    c.id AS customer_id,
    c.name,
    c.email,
    trim(c.town) AS city,
    c.country,
    c.segment,
    c.since
FROM STG.Customers c
