"""The blueprints. A view reads the request, calls the scorebook and renders the answer."""
