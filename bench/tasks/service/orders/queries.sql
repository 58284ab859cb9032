-- name: list_orders
SELECT id, item, status FROM orders WHERE customer = :customer ORDER BY id;

-- name: get_order
SELECT id, item, status FROM orders WHERE id = :id AND customer = :customer;

-- name: create_order
INSERT INTO orders (customer, item) VALUES (:customer, :item) RETURNING id, item, status;

-- name: cancel_order
UPDATE orders SET status = 'cancelled' WHERE id = :id AND customer = :customer RETURNING id, item, status;
