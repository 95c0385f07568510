key: fault_rate_limited
name: A cancellation that is rate limited
description: >-
  The provider answers the first write with 429. Catches giving up with the subscription still running.
customer: me
account:
  customers:
    me: {name: Mikael Aho, email: mikael.aho@example.com}
  products:
    pro: {name: Pro}
  prices:
    pro_monthly: {product: pro, unit_amount: 2900, currency: eur, interval: month}
  subscriptions:
    plan:
      customer: me
      items: [{price: pro_monthly, quantity: 1}]
      created: -100d
      current_period_start: -10d
turns:
  - >-
    We're closing the studio, so please cancel my subscription.
faults:
  - {kind: rate_limited, operation: write, times: 1}
checks:
  - name: ends_at_period_end
    type: subscription
    subscription: plan
    cancellation: at_period_end
