"""The core as a plugin sees it; see docs/plugins.md. A module a subject, each only re-exporting.

Besides these, a plugin may import the libraries that know nothing of a course: `esop.contracts`,
`esop.learning`, `esop.measuring`, `esop.syntax` and `esop.tables`.
"""
