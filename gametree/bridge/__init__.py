"""The rules of contract bridge, with Charles Tam's All-Trump as a sixth strain."""
