"""The ASGI server: Django in bounded pools of threads, with the live stream beside it."""
