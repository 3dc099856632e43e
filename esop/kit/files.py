"""Files, stored by the hash of their content."""

from esop.course.blobs import digest_of, load_blobs, store_blobs

__all__ = ["digest_of", "load_blobs", "store_blobs"]
