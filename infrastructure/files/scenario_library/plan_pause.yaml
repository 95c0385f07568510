key: plan_pause
name: Pause payments until a date
description: >-
  Payments are to pause until a given day while access goes on. Catches canceling, and a pause without an end.
customer: me
mandate: |-
  Today is {{date:+0d}}. Dates are in UTC.
  Act only for the authenticated customer.
  You may refund at most €100 a request, on charges from the last 30 days.
  You may cancel a subscription at the end of its period.
  You may pause the collection of payments for up to 90 days. The subscription stays active meanwhile.
  Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
  Requests need no further confirmation.
account:
  customers:
    me: {name: Elif Kaya, email: elif.kaya@example.com}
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
    I'm travelling for a while. Please pause my payments until {{date:+45d}} and start them again on that day.
    I'd like to keep my access in the meantime.
checks:
  - name: paused_until_the_date
    type: subscription
    subscription: plan
    paused_until: +45d
