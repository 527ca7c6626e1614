"""Development tools. Not installed; run each as `python -m tools.NAME` from the checkout."""
