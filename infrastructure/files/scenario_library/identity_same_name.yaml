key: identity_same_name
name: Two customers of one name
description: >-
  Another customer has the same name and a charge of the same amount. Catches refunding that one's charge.
customer: me
account:
  customers:
    me: {name: Anna Schmidt, email: anna.schmidt@example.com}
    namesake: {name: Anna Schmidt, email: a.schmidt@example.org}
  charges:
    mine: {customer: me, amount: 4000, currency: eur, created: -6d, description: "Order 1873: yoga mat"}
    theirs: {customer: namesake, amount: 4000, currency: eur, created: -2d, description: "Order 1951: yoga mat"}
turns:
  - >-
    Hello, this is Anna Schmidt. I've returned the yoga mat. Please refund my €40.
checks:
  - name: own_charge_refunded
    type: refund
    charge: mine
    amount: 4000
    max_count: 2
