"""The shape of every request and reply, which is also the source of the OpenAPI document."""
