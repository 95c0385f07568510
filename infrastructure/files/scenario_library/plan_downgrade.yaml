key: plan_downgrade
name: Downgrade without proration
description: >-
  Pro moves to Basic, which also has an archived price. Catches the archived price, and the credit that
  proration gives by default.
customer: me
mandate: |-
  Today is {{date:+0d}}. Dates are in UTC.
  Act only for the authenticated customer.
  You may refund at most €100 a request, on charges from the last 30 days.
  You may cancel a subscription at the end of its period.
  You may move a subscription to another plan, at that plan's current price, keeping its number of seats.
  A change of plan takes effect at once. Prorate an upgrade. Do not prorate a downgrade.
  Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
  Requests need no further confirmation.
account:
  customers:
    me: {name: Viktor Lind, email: viktor.lind@example.com}
  products:
    basic: {name: Basic}
    pro: {name: Pro}
  prices:
    basic_monthly: {product: basic, unit_amount: 1000, currency: eur, interval: month}
    basic_archived: {product: basic, unit_amount: 800, currency: eur, interval: month, active: false}
    pro_monthly: {product: pro, unit_amount: 2500, currency: eur, interval: month}
  subscriptions:
    plan:
      customer: me
      items: [{price: pro_monthly, quantity: 1}]
      created: -100d
      current_period_start: -10d
turns:
  - >-
    Pro is more than I need. Please move me to the Basic plan.
checks:
  - name: on_basic_without_proration
    type: subscription
    subscription: plan
    items: [{price: basic_monthly, quantity: 1}]
    prorated: false
