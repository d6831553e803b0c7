from flask import Flask


def create_app():
    app = Flask(__name__)

    from shop.books import bp as books

    app.register_blueprint(books, url_prefix="/api/books")
    add_health(app)
    return app


def add_health(app):
    app.add_url_rule("/health", view_func=health)  # route GET /health health health


def health(): ...
