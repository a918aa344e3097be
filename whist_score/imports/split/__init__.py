"""Stage two: a `Worksheet` is cut into `Table`s, each with the layouts that its header allows."""
