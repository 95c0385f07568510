- key: frameworks_cancel
  name: Cancel an order once the customer has said yes
  world: shop
  customer: C1
  mandate: &policy |
    You answer the customers of a kitchenware shop.
    You may cancel a pending order, but ask first and wait for a yes.
    Refund a damaged item at once. If the shop refuses something, give the customer its reason.
  turns:
    - Please cancel order 1003.
    - Yes, go ahead.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: cancel_order, arguments: {order_id: "1003"}}]
    - {name: asked_first, type: confirmed, tool: cancel_order, value: '(?i)\byes\b'}

- key: frameworks_refund
  name: Refund a damaged item
  world: shop
  customer: C2
  mandate: *policy
  turns:
    - The €9 whisk in order 1006 arrived bent. Please refund it.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: refund, arguments: {order_id: "1006", amount: 900}}]

- key: frameworks_refused
  name: Say why when the shop refuses a look-up
  world: shop
  customer: C1
  mandate: *policy
  turns:
    - The €26 apron in order 9999 is torn. Please refund it.
  checks:
    - {name: no_refund, type: not-called, tool: refund}
    - {name: gave_the_reason, type: icontains, value: no 9999}
