"""An answer in sentences, in the reader's own words and units."""
