"""The plumbing that routes share: access, bodies, replies, problems, limits and the spec."""
