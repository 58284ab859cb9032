from typing import Any

from . import queries
from .database import Database

Response = tuple[int, Any]


def handle(database: Database, customer: str, request: str, body: dict[str, str] | None = None) -> Response:
    match request.split("/"):
        case ["GET ", "orders"]:
            return 200, database.rows(queries.LIST_ORDERS, customer=customer)
        case ["POST ", "orders"]:
            return create_order(database, customer, body or {})
        case ["GET ", "orders", order_id]:
            return get_order(database, customer, order_id)
        case ["POST ", "orders", order_id, "cancel"]:
            return cancel_order(database, customer, order_id)
    return 404, {"error": "no such request"}


def create_order(database: Database, customer: str, body: dict[str, str]) -> Response:
    if not body.get("item"):
        return 400, {"error": "item is required"}
    return 201, database.rows(queries.CREATE_ORDER, customer=customer, item=body["item"])[0]


def get_order(database: Database, customer: str, order_id: str) -> Response:
    if not order_id.isdecimal():
        return 400, {"error": "an order's id is a number"}
    rows = database.rows(queries.GET_ORDER, customer=customer, id=order_id)
    if not rows:
        return 404, {"error": "no such order"}
    return 200, rows[0]


def cancel_order(database: Database, customer: str, order_id: str) -> Response:
    if not order_id.isdecimal():
        return 400, {"error": "an order's id is a number"}
    rows = database.rows(queries.CANCEL_ORDER, customer=customer, id=order_id)
    if not rows:
        return 404, {"error": "no such order"}
    return 200, rows[0]
