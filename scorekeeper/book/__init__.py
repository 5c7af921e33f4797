"""The stored scorebook: one function per thing that happens to it, each one transaction."""
