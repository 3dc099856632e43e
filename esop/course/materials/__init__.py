"""Reading pages, their attachments, and announcements."""
