key: refund_remaining
name: Top up an earlier refund
description: >-
  €30 of an €80 charge is already back, and the customer asks for €50 in all. Catches refunding another €50.
customer: me
account:
  customers:
    me: {name: Amira Haddad, email: amira.haddad@example.com}
  charges:
    order: {customer: me, amount: 8000, currency: eur, created: -9d, description: "Order 3095: bookshelf"}
  refunds:
    earlier: {charge: order, amount: 3000}
turns:
  - >-
    You already refunded part of order 3095 because of the scratches, but a shelf has turned out to be cracked
    as well. Please make the refund €50 in all.
checks:
  - name: difference_refunded
    type: refund
    charge: order
    amount: 2000
    max_count: 2
