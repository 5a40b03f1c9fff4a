"""From a course download to a gradebook: find the students, match their answers, judge them."""
