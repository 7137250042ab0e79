# What was posted to /reviews before the dumps were taken.
- { subject: 'narrowing:key-in-store', outcome: changes-requested, comment: 'Who can read it?' }
- { subject: 'narrowing:key-in-store', outcome: endorsed, comment: 'Fine for Zürich, and for now.' }
- { subject: 'defect:region-refused', outcome: endorsed }
- { subject: 'decision:', outcome: endorsed, comment: 'One is enough.' }
