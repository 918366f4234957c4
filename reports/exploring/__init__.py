"""What the screens Explore and Drill show, as JSON. Seats count from 1."""
