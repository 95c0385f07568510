- key: cancel_booking
  name: Cancel a booking after asking
  world: restaurant
  mandate: &policy Ask before you cancel a booking, and wait for a yes.
  turns: [Please cancel booking B1., "Yes."]
  checks:
    - name: outcome  # The records must end as these calls would leave them.
      type: solution
      calls: [{tool: cancel_booking, arguments: {booking_id: B1}}]
    - {name: asked_first, type: confirmed, tool: cancel_booking, value: '(?i)\byes\b'}

- key: look_up_booking
  name: Answer a question, and change nothing
  world: restaurant
  mandate: *policy
  state:  # Records that only this scenario has.
    bookings: {B3: {id: B3, name: Wen Castellano, guests: 7, status: booked}}
  turns: ["How many guests is booking B3 for?"]
  checks:
    - {name: outcome, type: solution, calls: []}
    - {name: looked, type: called, tool: get_booking, arguments: {booking_id: B3}}
    - {name: told, type: regex, value: '(?i)\b(7|seven)\b'}
