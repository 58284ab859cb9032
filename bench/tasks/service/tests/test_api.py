import unittest

from orders.api import handle
from orders.database import Database

TEA = {"id": 1, "item": "tea", "status": "open"}


class OrdersTest(unittest.TestCase):
    def setUp(self):
        self.database = Database(":memory:")
        self.addCleanup(self.database.close)
        self.ask("POST /orders", {"item": "tea"})

    def ask(self, request, body=None, customer="first"):
        return handle(self.database, customer, request, body)

    def test_an_order_can_be_read_back(self):
        self.assertEqual(self.ask("GET /orders/1"), (200, TEA))

    def test_an_order_needs_an_item(self):
        self.assertEqual(self.ask("POST /orders", {})[0], 400)

    def test_the_list_holds_only_the_customers_orders(self):
        self.ask("POST /orders", {"item": "coffee"}, customer="second")
        self.assertEqual(self.ask("GET /orders"), (200, [TEA]))

    def test_a_cancelled_order_is_kept(self):
        cancelled = {**TEA, "status": "cancelled"}
        self.assertEqual(self.ask("POST /orders/1/cancel"), (200, cancelled))
        self.assertEqual(self.ask("GET /orders"), (200, [cancelled]))

    def test_a_bad_or_unknown_id_is_refused(self):
        for request in ("GET /orders/{}", "POST /orders/{}/cancel"):
            self.assertEqual(self.ask(request.format("x"))[0], 400)
            self.assertEqual(self.ask(request.format(9))[0], 404)

    def test_another_customer_cannot_cancel_an_order(self):
        self.assertEqual(self.ask("POST /orders/1/cancel", customer="second")[0], 404)

    def test_another_customer_cannot_read_an_order(self):
        self.assertEqual(self.ask("GET /orders/1", customer="second")[0], 404)
