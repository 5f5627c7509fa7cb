"""The sentences that every front end shows, each built once, from data."""
