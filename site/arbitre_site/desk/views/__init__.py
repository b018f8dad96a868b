"""The desk's pages and actions, one module for each of its jobs. `routes.py` says who may call which."""
