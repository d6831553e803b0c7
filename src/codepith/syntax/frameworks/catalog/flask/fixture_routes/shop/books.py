from unittest import mock

from flask import Blueprint
from flask.views import MethodView

bp = Blueprint("books", __name__, url_prefix="/replaced")
notes = Blueprint("notes", __name__, url_prefix="/<int:id>/notes")
bp.register_blueprint(notes)


# route GET /api/books/{id} book books.book
# route PUT /api/books/{id} book books.book
@bp.route("/<int:id>", methods=["GET", "PUT"])
def book(id): ...


@notes.post("/<path:name>")  # route POST /api/books/{id}/notes/{name...} note books.notes.note
@mock.patch("shop.clock")
def note(id, name): ...


class Shelf(MethodView):
    def delete(self): ...


bp.add_url_rule("/shelf", view_func=Shelf.as_view("shelf"))  # route DELETE /api/books/shelf Shelf.delete books.shelf
