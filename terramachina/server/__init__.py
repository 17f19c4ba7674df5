"""The ASGI server: Django in a bounded pool of threads, with the live stream beside it."""
