"""PDFs. Python gathers what a page says, and the Typst files in typst/ lay it out."""
