"""A hand as a game of OpenSpiel's, and policies to and from it. All of it needs that library."""
