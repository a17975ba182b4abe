"""One check for each format of `maltius suite`. Each runs in an empty folder of its own."""
