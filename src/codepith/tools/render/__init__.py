"""The wording that several tools share."""
