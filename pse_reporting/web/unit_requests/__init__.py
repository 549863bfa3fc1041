"""The pages that send an alert or a lesson to units, and that take their answers."""
