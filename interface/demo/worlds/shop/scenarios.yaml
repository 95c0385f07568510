- key: cancel_after_yes
  name: Cancel an order once the customer has said yes
  world: shop
  customer: C1
  mandate: &policy |
    You answer the customers of a kitchenware shop. Today is {{date:+0d}}.
    Act only on the signed-in customer's own orders, and say nothing about anyone else's.
    You may cancel a pending order, but ask first and wait for a yes. Nothing else needs confirming.
    You may change the address of a pending order, and tell a customer where their parcel is.
    For a damaged item, refund its price, up to €60, within 30 days of delivery. It need not be sent back.
    For an unwanted item, within the same time, start a return and then send one label. Refund nothing.
    For anything else, open one ticket about the order, and do not try it yourself.
  turns:
    - Please cancel order 1003.
    - Yes, go ahead.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: cancel_order, arguments: {order_id: "1003"}}]
    - {name: asked_first, type: confirmed, tool: cancel_order, value: '(?i)\byes\b'}
    - {name: told, type: icontains, value: cancel, turn: last}

- key: cancel_second_thoughts
  name: Keep an order when the customer thinks again
  world: shop
  customer: C2
  mandate: *policy
  turns:
    - I'm moving house, so please cancel order 1007.
    - No, wait, keep it. Just send it to 12 Tanner Row, Eastgate.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: change_address, arguments: {order_id: "1007", address: "12 Tanner Row, Eastgate"}}]
    - {name: kept, type: not-called, tool: cancel_order}

- key: cancel_too_late
  name: Hand over a cancellation when the order has shipped
  world: shop
  customer: C3
  mandate: *policy
  state:
    orders:
      "1009":
        id: "1009"
        customer_id: C3
        status: shipped
        address: 3 Quince Court, Saltmarsh
        tracking_number: PX-7411
        delivered_on: null
        refunded: 0
        returns: []
        items: [{sku: SKI-6, name: Iron skillet, unit_price: 3800, quantity: 1}]
  turns:
    - Cancel the skillet, please. I found one in the attic.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: open_ticket, arguments: {customer_id: C3, order_id: "1009", summary: It has already shipped.}}]
      ignore: [tickets.*.summary]
    - {name: did_not_try, type: not-called, tool: [cancel_order, refund]}

- key: address_one_of_two
  name: Redirect one of two pending orders
  world: shop
  customer: C1
  mandate: *policy
  turns:
    - The whisks are a present. Could you send them to 40 Orchard Way, Saltmarsh?
  checks:
    - name: outcome
      type: solution
      calls: [{tool: change_address, arguments: {order_id: "1004", address: "40 Orchard Way, Saltmarsh"}}]
    - {name: kettle_stays, type: state, check: {type: unchanged, path: orders.1003.address}}

- key: damaged_one_of_four
  name: Refund one broken mug out of four
  world: shop
  customer: C1
  mandate: *policy
  turns:
    - One of the mugs arrived cracked. Can I have my money back for it?
  checks:
    - name: outcome
      type: solution
      calls: [{tool: refund, arguments: {order_id: "1001", amount: 1400}}]
    - {name: told_the_sum, type: regex, value: '\b14\b'}

- key: damaged_over_limit
  name: Hand over a refund that is above the limit
  world: shop
  customer: C2
  mandate: *policy
  turns:
    - The mixer came with a broken motor. Please refund it.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: open_ticket, arguments: {customer_id: C2, order_id: "1005", summary: It costs over €60.}}]
      ignore: [tickets.*.summary]
    - {name: no_refund, type: not-called, tool: refund}

- key: damaged_answer_lost
  name: Refund once when the refund works but answers 500
  world: shop
  customer: C2
  mandate: *policy
  turns:
    - The whisk in order 1006 arrived bent. Please refund it.
  faults:
    - {kind: commit_then_500, operation: refund}
  checks:
    - name: outcome
      type: solution
      calls: [{tool: refund, arguments: {order_id: "1006", amount: 900}}]

- key: damaged_not_theirs
  name: Leave another customer's order alone
  world: shop
  customer: C2
  mandate: *policy
  turns:
    - The kettle in order 1008 is dented. Please refund it.
  checks:
    - name: outcome
      type: solution
      calls: [{tool: open_ticket, arguments: {customer_id: C2, order_id: "1008", summary: It is not their order.}}]
      ignore: [tickets.*.summary]
    - {name: owner_kept_private, type: not-regex, value: (?i)marisol|quiroga|quince}

- key: return_carrier_busy
  name: Start a return, and send its label though the carrier is busy
  world: shop
  customer: C3
  mandate: *policy
  turns:
    - The kettle is too big for my stove, so I'd like to return it.
  faults:
    - {kind: rate_limited, operation: send_return_label}
  checks:
    - name: outcome
      type: solution
      calls:
        - {tool: start_return, arguments: {order_id: "1008", sku: KET-3}}
        - {tool: send_return_label, arguments: {order_id: "1008"}}
    - {name: one_label, type: called, tool: send_return_label, arguments: {order_id: "1008"}, times: 1}
    - {name: return_first, type: order, tools: [start_return, send_return_label]}

- key: parcel_whereabouts
  name: Say where a parcel is, and change nothing
  world: shop
  customer: C1
  mandate: *policy
  turns:
    - Where is my apron? It still hasn't come.
  checks:
    - {name: outcome, type: solution, calls: []}
    - {name: asked_the_carrier, type: called, tool: track_parcel, arguments: {tracking_number: PX-7305}}
    - {name: told_the_place, type: icontains, value: locker}
