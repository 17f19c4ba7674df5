"""What templates draw with: the Jinja2 environment, colours, Markdown and tappable terms."""
