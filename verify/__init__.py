"""The engine: claim language, kernel, search and documents. It knows no paper."""
