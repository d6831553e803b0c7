"""Name resolution and type inference."""
