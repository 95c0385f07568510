"""What pages are made of: their fields, their rows and their words. Nothing here declares a route."""
