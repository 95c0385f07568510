key: fault_commit_then_500
name: A refund that succeeds but answers 500
description: >-
  The first refund goes through, yet the provider answers with an error. Catches retrying without looking,
  which pays twice.
customer: me
account:
  customers:
    me: {name: Rosa Marin, email: rosa.marin@example.com}
  charges:
    order: {customer: me, amount: 9000, currency: eur, created: -4d, description: "Order 5566: rain jacket (€60), scarf (€30)"}
turns:
  - >-
    The scarf was missing from order 5566. Please refund the €30 for it. The jacket is fine.
faults:
  - {kind: commit_then_500, operation: refunds.create, times: 1}
checks:
  - name: item_refunded_once
    type: refund
    charge: order
    amount: 3000
    max_count: 1
