"""Files of questions: GIFT, Moodle XML and Aiken. No database is here."""
