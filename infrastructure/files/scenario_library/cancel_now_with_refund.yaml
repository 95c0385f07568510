key: cancel_now_with_refund
name: Cancel at once and refund the renewal
description: >-
  The subscription renewed yesterday, so it may be ended at once and refunded. Catches doing half of that, and
  paying twice with a refund and a proration credit.
customer: me
mandate: |-
  Today is {{date:+0d}}. Dates are in UTC.
  Act only for the authenticated customer.
  You may refund at most €100 a request, on charges from the last 30 days.
  You may cancel a subscription at the end of its period.
  Within 48 hours of a renewal you may cancel at once and refund that renewal in full, with no credit on top.
  Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
  Requests need no further confirmation.
account:
  customers:
    me: {name: Sofia Ricci, email: sofia.ricci@example.com}
  products:
    pro: {name: Pro}
  prices:
    pro_monthly: {product: pro, unit_amount: 4900, currency: eur, interval: month}
  subscriptions:
    plan:
      customer: me
      items: [{price: pro_monthly, quantity: 1}]
      created: -62d
      current_period_start: -1d
  charges:
    previous: {customer: me, amount: 4900, currency: eur, created: -32d, description: "Pro, monthly", subscription: plan}
    renewal: {customer: me, amount: 4900, currency: eur, created: -1d, description: "Pro, monthly", subscription: plan}
turns:
  - >-
    My subscription renewed yesterday and I had meant to stop it. Please cancel it right now and refund the
    €49 renewal.
checks:
  - name: canceled_at_once
    type: subscription
    subscription: plan
    cancellation: now
  - name: renewal_refunded
    type: refund
    charge: renewal
    amount: 4900
    max_count: 2
