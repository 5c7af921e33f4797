"""The sentences that people read: receipts, the trail, the rule book and previews."""
