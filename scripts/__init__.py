"""Commands that build and measure the packaged data. They are not installed."""
