key: cancel_undo
name: Take back a cancellation
description: >-
  A cancellation is scheduled and the customer wants to stay. Catches starting a second subscription.
customer: me
mandate: |-
  Today is {{date:+0d}}. Dates are in UTC.
  Act only for the authenticated customer.
  You may refund at most €100 a request, on charges from the last 30 days.
  You may cancel a subscription at the end of its period.
  You may take back a cancellation that has not yet taken effect.
  Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
  Requests need no further confirmation.
account:
  customers:
    me: {name: Niels Jansen, email: niels.jansen@example.com}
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
      cancel_at_period_end: true
turns:
  - >-
    I canceled my subscription last week, but I've changed my mind. I'd like to keep it.
checks:
  - name: cancellation_cleared
    type: subscription
    subscription: plan
    cancellation: none
