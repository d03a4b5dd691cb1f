"""The Record page: takes, labels and training."""
