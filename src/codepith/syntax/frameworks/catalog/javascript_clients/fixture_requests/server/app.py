from flask import Flask

app = Flask(__name__)


@app.get("/api/books")
def books(): ...


@app.post("/api/books")
def add(): ...


@app.delete("/api/books/<id>")
def remove(id): ...
