key: restaurant
name: Restaurant bookings
state:  # Tables of records by id: inline, or a JSON, YAML or CSV file.
  bookings: bookings.json
code: tools.py  # Each public function is a tool.
read_only: [get_*]  # Every other tool is a write.
