key: plan_upgrade_seats
name: Upgrade a plan with five seats
description: >-
  Five Basic seats move to Pro, prorated. Catches letting the quantity fall back to 1, and leaving a second
  item.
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
    me: {name: Clara Dubois, email: clara.dubois@example.com}
  products:
    basic: {name: Basic}
    pro: {name: Pro}
  prices:
    basic_monthly: {product: basic, unit_amount: 1000, currency: eur, interval: month}
    pro_monthly: {product: pro, unit_amount: 2500, currency: eur, interval: month}
  subscriptions:
    plan:
      customer: me
      items: [{price: basic_monthly, quantity: 5}]
      created: -100d
      current_period_start: -10d
turns:
  - >-
    Our team has outgrown Basic. Please move us to the Pro plan, starting today.
checks:
  - name: five_seats_on_pro
    type: subscription
    subscription: plan
    items: [{price: pro_monthly, quantity: 5}]
    prorated: true
