import requests

BOOKS = "/api/books"


def test_literals(client):
    client.get("/")  # => request home
    client.get("/api/books/7?full=1")  # => request book
    client.get("/api/books/new")  # => request new
    client.open("/api/books/7/lend", method="POST")  # => request lend
    requests.get("http://localhost:5000/api/books/7")  # => request book


def test_parts(client, id, base):
    client.get(f"{BOOKS}/{id}")  # =>? request book
    url = "/api/books/%s/lend" % id
    client.post(url)  # =>? request lend
    requests.request("POST", base + "/books/{}/lend".format(id))  # =>? request lend


def test_none(client, url, cache):
    client.delete("/api/books/7")
    client.get(url)
    client.get("/api/books/seven")
    cache.get("/api/books/7")
    requests.get("https://books.invalid/api/books/7")
