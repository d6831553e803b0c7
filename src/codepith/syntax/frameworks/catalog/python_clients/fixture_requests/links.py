def lending_of(id):
    return f"/api/books/{id}/lend"
