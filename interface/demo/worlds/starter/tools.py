def get_booking(db, booking_id: str):
    """Look up a booking."""
    booking = db.get("bookings", booking_id)
    if booking is None:
        raise ValueError("There is no such booking.")  # A ValueError refuses the call.
    return booking


def cancel_booking(db, booking_id: str):
    """Cancel a booking."""
    booking = get_booking(db, booking_id)
    booking["status"] = "canceled"  # A change to a record is kept when the tool returns.
    return booking
