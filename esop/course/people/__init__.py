"""Who is on the site and in each course, and how they get there."""
