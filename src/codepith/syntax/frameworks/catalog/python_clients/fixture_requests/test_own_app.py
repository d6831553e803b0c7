from flask import Flask


def test_it():
    app = Flask(__name__)

    @app.get("/")
    def index(): ...

    app.test_client().get("/")
