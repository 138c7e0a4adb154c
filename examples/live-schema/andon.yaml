checks:
  columns:
    believed: cat schema.json
    observed: python3 checks/live_columns.py
protect: [schema.json]
