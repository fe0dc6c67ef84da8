"""Both papers' experiments, and the page that reports them."""
