#!/usr/bin/env python3
"""Write order lines in one of the shapes that users bring. The same arguments give the same rows."""

import argparse
from pathlib import Path

import duckdb
from check import quoted

# About two lines to an order, three years of orders, 3,000 products and a buyer for every third line.
LINES = """
CREATE TABLE lines AS
WITH numbered AS (
    SELECT line, sum(hash(line) % 2) OVER (ORDER BY line)::BIGINT AS nth
    FROM range({count}) AS t(line)
)
SELECT line, nth + 1001 AS order_number,
       line = min(line) OVER (PARTITION BY nth) AS is_first,
       (hash(nth, 'buyer') % ({count} // 3 + 1))::VARCHAR AS buyer,
       ((hash(nth, 'product') % 3000)::BIGINT + line) % 3000 AS product,
       (1 + hash(line, 'quantity') % 3)::INT AS quantity,
       (5 + product % 190 / 2)::DECIMAL(18, 2) AS price,
       TIMESTAMP '2023-01-01' + to_seconds(nth * 188000000 // {count}) AS placed,
       placed + to_hours((2 + hash(nth, 'shipped') % 88)::INT) AS shipped
FROM numbered ORDER BY line
"""

ADDRESS = {
    "Name": "'Buyer ' || buyer",
    "Street": "buyer || ' Main St'",
    "Address1": "buyer || ' Main St'",
    "Address2": "NULL",
    "Company": "NULL",
    "City": "'City ' || right(buyer, 3)",
    "Zip": "right(buyer, 4)",
    "Province": "'NY'",
    "Country": "'US'",
    "Phone": "'+1555' || buyer",
}
NEVER_FILLED = (
    *("Cancelled at", "Note Attributes", "Employee", "Location", "Device ID", "Tags", "Duties"),
    "Receipt Number",
    *(f"Tax {number} {part}" for number in range(1, 6) for part in ("Name", "Value")),
)
ATTRIBUTES = {"carrier": 6, "warehouse": 5, "region": 10, "channel": 3, "category": 8}
STEPS = ("order", "allocate", "packing", "ship", "receive")


def with_offset(column: str) -> str:
    return f"strftime({column}, '%Y-%m-%d %H:%M:%S -0500')"


def shop() -> str:
    """A wide export, with each order's own fields on its first line only."""
    subtotal = "sum(price * quantity) OVER (PARTITION BY order_number)"
    of_line = {
        "Name": "'#' || order_number",
        "Email": "'b' || buyer || '@example.com'",
        "Created at": with_offset("placed"),
        "Lineitem quantity": "quantity",
        "Lineitem name": "'Shirt ' || product || ' - Blue / M'",
        "Lineitem price": "price",
        "Lineitem sku": "'SKU-' || product",
        "Lineitem fulfillment status": "'fulfilled'",
    }
    of_order = {
        "Financial Status": "'paid'",
        "Paid at": with_offset("placed"),
        "Fulfillment Status": "'fulfilled'",
        "Fulfilled at": with_offset("shipped"),
        "Currency": "'USD'",
        "Subtotal": subtotal,
        "Shipping": "5.00",
        "Taxes": f"({subtotal} * 0.1)::DECIMAL(18, 2)",
        "Total": f"({subtotal} * 1.1 + 5)::DECIMAL(18, 2)",
        "Discount Amount": "0.00",
        "Refunded Amount": "0.00",
        "Shipping Method": "if(order_number % 4 = 0, 'Express', 'Standard')",
        **{
            f"{side} {part}": it for side in ("Billing", "Shipping") for part, it in ADDRESS.items()
        },
        "Notes": "if(order_number % 20 = 0, 'Leave at the door,' || chr(10) || 'thanks', NULL)",
        **dict.fromkeys(NEVER_FILLED, "NULL"),
    }
    columns = of_line | {name: f"if(is_first, {it}, NULL)" for name, it in of_order.items()}
    return ", ".join(f'{value} AS "{name}"' for name, value in columns.items())


def milestones() -> str:
    """An order to a row, with a date for each milestone that it has reached."""
    columns = [
        "line + 100000 AS order_number, buyer::INT // 3 AS customer_number",
        "'P' || product % 200 AS product_code, quantity, quantity * price::INT AS order_amount",
        *(
            f"'{name}-' || hash(line, '{name}') % {size} AS {name}"
            for name, size in ATTRIBUTES.items()
        ),
    ]
    day = "placed::DATE"
    for step in STEPS:
        columns.append(f"if({day} <= DATE '2025-12-20', {day}, NULL) AS {step}_date")
        day += f" + (hash(line, '{step}') % 5)::INT"
    return ", ".join([*columns, "placed::DATE + 14 AS request_delivery_date"])


def items() -> str:
    return """order_number, buyer AS customer, product AS product_code, quantity,
        price AS unit_price, placed AS order_date, shipped AS ship_date, 0.00 AS discount"""


SHAPES = {"shop": shop, "milestones": milestones, "items": items}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a file or, with --files, a folder")
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--files", type=int, help="cut the rows into this many, between orders")
    parser.add_argument("--name", default="export_{}.csv", help="each file's path in the folder")
    args = parser.parse_args()

    db = duckdb.connect()
    db.execute("SET enable_progress_bar = false")
    db.execute(LINES.format(count=args.lines))

    def save(path: Path, condition: str) -> None:
        rows = f"SELECT {SHAPES[args.shape]()} FROM lines WHERE {condition} ORDER BY line"
        db.execute(f"COPY ({rows}) TO {quoted(path)} (FORMAT csv, HEADER)")

    if args.files is None:
        save(args.out, "true")
        return
    orders = db.execute("SELECT min(order_number), max(order_number) FROM lines").fetchall()
    first, last = orders[0]
    starts = [first + (last + 1 - first) * number // args.files for number in range(args.files + 1)]
    for number in range(args.files):
        path = args.out / args.name.format(number)
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, f"order_number BETWEEN {starts[number]} AND {starts[number + 1] - 1}")


if __name__ == "__main__":
    main()
