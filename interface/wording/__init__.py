"""Text and figures as people read them, in English and Spanish."""
