"""A package, so that these tests can share one browser and close it when they are done."""
