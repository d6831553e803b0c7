from django.views import View
from django.views.decorators.http import require_GET
from django.views.generic import ListView


class Deleting(View):
    def delete(self, request, id): ...


class Book(Deleting):
    def get(self, request, id): ...


class Books(ListView):
    http_method_names = ["get"]

    def post(self, request): ...


@require_GET
def report(request, year): ...


def logo(request, name=""): ...
