"""Stage four: a `Reading` is played through and held against its sheet, which gives `Checked`."""
