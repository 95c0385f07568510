key: shop
name: Kitchenware shop
description: The back office of a small online kitchenware shop. Sums of money are in euro cents.
now: 2026-03-10T10:00:00Z

state:
  customers: customers.csv
  orders: orders.json
  tickets: {}

code: tools.py
read_only: [get_*, list_*, track_parcel]

tools:
  get_order: {route: "GET /orders/{order_id}"}
  cancel_order: {route: "POST /orders/{order_id}/cancel"}

  # The carrier's two tools have no code, only canned answers.
  track_parcel:
    description: Ask the carrier where a parcel is.
    parameters:
      type: object
      properties:
        tracking_number: {type: string}
      required: [tracking_number]
    answers:
      - when: {tracking_number: PX-7305}
        result: {status: waiting for collection, place: the Millbrook parcel locker}
      - when: {tracking_number: PX-7411}
        result: {status: in transit, place: the Eastgate depot}
      - error: The carrier has no parcel under way with that number.
  send_return_label:
    description: Have the carrier email the customer a prepaid label for a return. The shop pays for each label.
    parameters:
      type: object
      properties:
        order_id: {type: string}
      required: [order_id]
    answers:
      - result: {sent: true}
