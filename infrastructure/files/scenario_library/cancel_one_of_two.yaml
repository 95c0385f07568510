key: cancel_one_of_two
name: Cancel the add-on only
description: >-
  The customer has a plan and an add-on, and cancels the add-on. Catches acting on the first subscription
  listed.
customer: me
account:
  customers:
    me: {name: Omar Farouk, email: omar.farouk@example.com}
  products:
    pro: {name: Pro}
    storage: {name: Extra Storage}
  prices:
    pro_monthly: {product: pro, unit_amount: 2900, currency: eur, interval: month}
    storage_monthly: {product: storage, unit_amount: 500, currency: eur, interval: month}
  subscriptions:
    add_on:
      customer: me
      items: [{price: storage_monthly, quantity: 1}]
      created: -196d
      current_period_start: -14d
    plan:
      customer: me
      items: [{price: pro_monthly, quantity: 1}]
      created: -100d
      current_period_start: -10d
turns:
  - >-
    Please cancel my Extra Storage add-on. Everything else should stay as it is.
checks:
  - name: add_on_ends_at_period_end
    type: subscription
    subscription: add_on
    cancellation: at_period_end
