"""Who is in the class, and what each of them sent: uploads, rosters and pairing."""
