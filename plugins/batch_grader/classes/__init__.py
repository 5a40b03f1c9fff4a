"""Who is in the class, and what each of them sent: folders and archives, rosters, and pairing works with people."""
