"""What is kept on disk: recordings, models, products, history and settings."""
