from flask import Blueprint, redirect, url_for

auth, shop = Blueprint("auth", __name__), Blueprint("shop", __name__)


@auth.route("/login")
def login():
    return redirect(url_for(".logout"))  # => link logout


@auth.route("/logout")
def logout():
    return redirect(url_for("auth.login"))  # => link login
