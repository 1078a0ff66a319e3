"""The layout engines, each of which turns a graph into a scene in its own style."""
