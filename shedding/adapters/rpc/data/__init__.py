"""The shapes of parameters and results. Those of scenes and offers are in `present/data.py`."""
