from django.shortcuts import redirect
from django.urls import path
from django.views import View


class Book(View):
    def get(self, request, id): ...

    def post(self, request, id):
        return redirect("book", id)  # => link Book.get


class Tag(View):
    def get(self, request, name): ...


class Merge(View):
    def post(self, request): ...


urlpatterns = [path("tags/merge/", Merge.as_view()), path("tags/<name>/", Tag.as_view()), path("books/<int:id>/", Book.as_view(), name="book")]
