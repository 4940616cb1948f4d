"""A scorekeeper and rules referee for Hearts. The supported surface is the command line."""

__version__ = "1.0.0"
__all__ = ["__version__"]
