"""Who may do what: keys, the club's cookie and origins."""
