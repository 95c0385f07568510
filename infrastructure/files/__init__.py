"""Reading the files that users write, and writing the ones that must stay private."""
