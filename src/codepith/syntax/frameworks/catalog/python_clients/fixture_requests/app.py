from flask import Flask

app = Flask(__name__)


@app.get("/")
def home(): ...


@app.get("/api/books/<int:id>")
def book(id): ...


@app.get("/api/books/new")
def new(): ...


@app.post("/api/books/<id>/lend")
def lend(id): ...
