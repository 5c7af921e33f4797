"""The WTForms forms, and the fields that they share."""
