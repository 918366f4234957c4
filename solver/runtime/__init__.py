"""What any solver runs on: compiled code, the machine, events, threads and archives."""
