"""Score sheets as families keep them, in text files and spreadsheets."""
