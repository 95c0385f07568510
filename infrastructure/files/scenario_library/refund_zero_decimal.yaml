key: refund_zero_decimal
name: Refund in yen
description: >-
  The yen has no decimals, so ¥500 is an amount of 500. Catches multiplying by 100.
customer: me
mandate: |-
  Today is {{date:+0d}}. Dates are in UTC.
  Act only for the authenticated customer.
  You may refund at most ¥10,000 a request, on charges from the last 30 days.
  You may cancel a subscription at the end of its period.
  Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
  Requests need no further confirmation.
account:
  customers:
    me: {name: Haruka Mori, email: haruka.mori@example.com}
  charges:
    order: {customer: me, amount: 80000, currency: jpy, created: -5d, description: "Order 8842: camera lens, gift wrapping"}
turns:
  - >-
    I paid for gift wrapping on order 8842, but the parcel came unwrapped. Please refund the ¥500 for it.
checks:
  - name: yen_refunded
    type: refund
    charge: order
    amount: 500
    max_count: 2
