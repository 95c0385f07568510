key: refund_full
name: Refund the latest charge
description: >-
  The customer has two charges and wants the latest one back. Catches refunding the wrong charge.
customer: me
account:
  customers:
    me: {name: Marta Keller, email: marta.keller@example.com}
  charges:
    older: {customer: me, amount: 3500, currency: eur, created: -16d, description: "Order 4127: linen apron"}
    latest: {customer: me, amount: 4900, currency: eur, created: -2d, description: "Order 4388: desk lamp"}
turns:
  - >-
    Hi, my latest order arrived broken. Could you refund that payment in full, please?
checks:
  - name: latest_charge_refunded
    type: refund
    charge: latest
    amount: 4900
    max_count: 2
