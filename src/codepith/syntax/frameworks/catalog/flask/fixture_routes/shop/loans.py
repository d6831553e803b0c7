from flask import Blueprint
from flask.views import MethodView

from .helpers import register


class Loan(MethodView):
    def post(self, id=None): ...


def load(app):
    loans = Blueprint("loans", __name__)
    # route POST /loans/new Loan.post loans.loan
    # route POST /loans/{id} Loan.post loans.loan
    register(loans, paths=["/new", "/<int:id>"], view=Loan.as_view("loan"))
    app.register_blueprint(loans, url_prefix=app.config["LOANS_PREFIX"])
