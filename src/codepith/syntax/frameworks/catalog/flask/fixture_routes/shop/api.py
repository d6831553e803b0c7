from flask import Blueprint
from flask_restx import Api, Namespace, Resource

tags = Namespace("tags")
Api(Blueprint("api", __name__, url_prefix="/v2")).add_namespace(tags, "/labels")


@tags.route("/<name>")  # route GET /v2/labels/{name} Tag.get api.Tag
class Tag(Resource):
    def get(self, name): ...
