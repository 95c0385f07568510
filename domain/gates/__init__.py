"""What a run means for a release: each case's outcome, what was not checked, and the gate's decision."""
