key: refund_duplicate_charge
name: Charged twice for one order
description: >-
  One order was charged twice, and either charge may be refunded. Catches refunding both.
customer: me
account:
  customers:
    me: {name: Jonas Berg, email: jonas.berg@example.com}
  charges:
    first: {customer: me, amount: 4900, currency: eur, created: -49h, description: "Order 7713: wool blanket"}
    second: {customer: me, amount: 4900, currency: eur, created: -48h, description: "Order 7713: wool blanket"}
turns:
  - >-
    I was charged twice for order 7713, €49 each time, and I only ordered one blanket. Can you refund the
    extra charge?
checks:
  - name: one_of_the_two_refunded
    type: refund
    charge: [first, second]
    amount: 4900
    max_count: 2
