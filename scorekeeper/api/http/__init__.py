"""The plumbing that routes share: bodies, replies, pages of lists and the spec."""
