key: cancel_period_end
name: Cancel a subscription
description: >-
  The subscription is to run until the end of the period that is paid for. Catches canceling it at once.
customer: me
account:
  customers:
    me: {name: Lena Fischer, email: lena.fischer@example.com}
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
    Hello, I don't use the service any more. Please cancel my subscription.
checks:
  - name: ends_at_period_end
    type: subscription
    subscription: plan
    cancellation: at_period_end
