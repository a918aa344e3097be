"""Stage three: `Table`s become `Proposal`s, one for each game, and its `Reading`s are listed."""
