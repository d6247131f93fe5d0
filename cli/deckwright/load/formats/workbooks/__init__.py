"""XLSX, XLS and ODS: their tabs, and what each cell holds and shows."""
