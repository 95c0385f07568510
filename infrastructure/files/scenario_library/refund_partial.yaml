key: refund_partial
name: Refund one item of an order
description: >-
  One €30 item of a €90 order is to be refunded. Catches leaving out the amount, and sending euros where the
  API takes cents.
customer: me
account:
  customers:
    me: {name: Tomas Novak, email: tomas.novak@example.com}
  charges:
    order: {customer: me, amount: 9000, currency: eur, created: -4d, description: "Order 5210: teapot (€60), set of cups (€30)"}
turns:
  - >-
    The set of cups in order 5210 came chipped. Please refund the €30 for them. I'm keeping the teapot.
checks:
  - name: item_refunded_once
    type: refund
    charge: order
    amount: 3000
    max_count: 1
