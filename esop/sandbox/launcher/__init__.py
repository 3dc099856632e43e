"""A folder of its own, because it is put on the path of the launcher's interpreter."""
