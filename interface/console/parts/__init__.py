"""The form fields, table rows and labels that pages share. Nothing here declares a route."""
