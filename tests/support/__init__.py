"""What the HTTP tests, the deployment tests and the benchmark share."""
